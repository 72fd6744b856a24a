// life, by multi-source BFS.
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

const int DR[] = {-1, 1, 0, 0}, DC[] = {0, 0, -1, 1};

int main() {
  ios::sync_with_stdio(false);
  cin.tie(nullptr);
  int n, m, t;
  cin >> n >> m >> t;
  vector<string> grid(n);
  for (string &row : grid) cin >> row;
  auto inside = [&](int r, int c) { return r >= 0 && r < n && c >= 0 && c < m; };

  vector<vector<int>> wait(n, vector<int>(m, -1));
  queue<pair<int, int>> frontier;
  for (int r = 0; r < n; r++)
    for (int c = 0; c < m; c++)
      for (int k = 0; k < 4 && wait[r][c] < 0; k++)
        if (inside(r + DR[k], c + DC[k]) && grid[r + DR[k]][c + DC[k]] == grid[r][c]) {
          wait[r][c] = 0;
          frontier.emplace(r, c);
        }
  for (; !frontier.empty(); frontier.pop()) {
    auto [r, c] = frontier.front();
    for (int k = 0; k < 4; k++)
      if (inside(r + DR[k], c + DC[k]) && wait[r + DR[k]][c + DC[k]] < 0) {
        wait[r + DR[k]][c + DC[k]] = wait[r][c] + 1;
        frontier.emplace(r + DR[k], c + DC[k]);
      }
  }

  while (t--) {
    int i = 1, j = 1;
    long long p = 0;
    cin >> i >> j >> p;
    int still = wait[i - 1][j - 1];
    bool flipped = still >= 0 && p > still && (p - still) % 2 == 1;
    cout << ((grid[i - 1][j - 1] == '1') != flipped) << '\n';
  }
}

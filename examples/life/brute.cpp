// life, step by step. A grid alternates after n + m steps, so p is cut down to about that.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
  int n, m, t;
  cin >> n >> m >> t;
  vector<vector<string>> after(n + m + 2, vector<string>(n));
  for (string &row : after[0]) cin >> row;
  for (int step = 1; step < n + m + 2; step++) {
    const vector<string> &old = after[step - 1];
    after[step] = old;
    for (int r = 0; r < n; r++)
      for (int c = 0; c < m; c++) {
        auto alike = [&](int y, int x) { return y >= 0 && y < n && x >= 0 && x < m && old[y][x] == old[r][c]; };
        after[step][r][c] ^= alike(r - 1, c) || alike(r + 1, c) || alike(r, c - 1) || alike(r, c + 1);
      }
  }
  for (long long i, j, p; t-- && cin >> i >> j >> p;)
    cout << after[p < n + m ? p : n + m + (p - n - m) % 2][i - 1][j - 1] << '\n';
}

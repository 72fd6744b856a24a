// The length of the shortest path from vertex 1 to vertex n. It is wrong.
#include <iostream>
#include <queue>
#include <vector>
using namespace std;
using Step = pair<long long, int>;

int main() {
  int n, m;
  cin >> n >> m;
  vector<vector<Step>> next(n + 1);
  for (int u, v, w; m-- && cin >> u >> v >> w;) next[u].emplace_back(w, v), next[v].emplace_back(w, u);

  vector<long long> best(n + 1, 0x3f3f3f3f);
  priority_queue<Step, vector<Step>, greater<>> open;
  for (open.emplace(best[1] = 0, 1); !open.empty();) {
    auto [length, u] = open.top();
    open.pop();
    if (length > best[u]) continue;
    for (auto [w, v] : next[u])
      if (length + w < best[v]) open.emplace(best[v] = length + w, v);
  }
  cout << best[n] << '\n';
}

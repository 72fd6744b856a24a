#include <algorithm>
#include <iostream>
#include <vector>

int main() {
  int n;
  std::cin >> n;
  std::vector<int> p(n);
  for (int &price : p) std::cin >> price;
  int best = 0, cheapest = p[0];
  for (int day = 1; day < n - 1; day++) {
    best = std::max(best, p[day] - cheapest);
    cheapest = std::min(cheapest, p[day]);
  }
  std::cout << best << '\n';
}

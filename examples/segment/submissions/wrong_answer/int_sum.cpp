#include <algorithm>
#include <iostream>

int main() {
  int n;
  std::cin >> n;
  int best = -1e9, ending_here = 0;
  while (n--) {
    int value;
    std::cin >> value;
    ending_here = std::max(value, ending_here + value);
    best = std::max(best, ending_here);
  }
  std::cout << best << '\n';
}

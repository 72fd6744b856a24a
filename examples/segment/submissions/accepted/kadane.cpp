#include <algorithm>
#include <iostream>

int main() {
  int n;
  std::cin >> n;
  long long best = -1e9, ending_here = 0;
  while (n--) {
    long long value;
    std::cin >> value;
    ending_here = std::max(value, ending_here + value);
    best = std::max(best, ending_here);
  }
  std::cout << best << '\n';
}

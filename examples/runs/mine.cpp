// The longest run of one letter, in each of t strings. It is wrong.
#include <algorithm>
#include <iostream>
#include <string>

int main() {
  int t, n;
  std::string s;
  for (std::cin >> t; t-- && std::cin >> n >> s;) {
    int best = 1, run = 1;
    for (int i = 1; i < n; i++) {
      if (s[i] != s[i - 1]) best = std::max(best, run), run = 0;
      run++;
    }
    std::cout << best << '\n';
  }
}

// A small random input of life. The seed is the first argument.
#include <iostream>
#include <random>
using namespace std;

int main(int, char **argv) {
  mt19937_64 random(stoull(argv[1]));
  int n = 1 + random() % 8, m = 1 + random() % 8, t = 1 + random() % 8;
  cout << n << ' ' << m << ' ' << t << '\n';
  for (int r = 0; r < n; r++, cout << '\n')
    for (int c = 0; c < m; c++) cout << random() % 2;
  while (t--) cout << 1 + random() % n << ' ' << 1 + random() % m << ' ' << 1 + random() % 1000000000000000000 << '\n';
}

#include <bits/stdc++.h>
using namespace std;

int main() {
  const long long M = 998244353;
  long long a, b;
  cin >> a >> b;
  cout << (a * a - b * b) % M << "\n";
}

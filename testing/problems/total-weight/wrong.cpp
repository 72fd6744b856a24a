#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  cin >> n;
  int total = 0;
  for (int w; n-- && cin >> w;) total += w;
  cout << total << "\n";
}

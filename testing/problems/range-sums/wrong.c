#include <stdio.h>

int sums[10001];

int main(void) {
  int n, q, l, r;
  scanf("%d %d", &n, &q);
  for (int i = 1; i <= n; i++) scanf("%d", &sums[i]), sums[i] += sums[i - 1];
  while (q-- && scanf("%d %d", &l, &r) == 2)
    printf("%d\n", sums[r] - sums[l / 2]);
}

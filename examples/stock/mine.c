#include <stdio.h>

int main(void) {
  int n, cheapest, price, best = 0;
  scanf("%d %d", &n, &cheapest);
  for (int day = 1; day < n - 1; day++) {
    scanf("%d", &price);
    if (price - cheapest > best) best = price - cheapest;
    if (price < cheapest) cheapest = price;
  }
  printf("%d\n", best);
}

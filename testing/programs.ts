/** Small programs that the tests hunt in. */

export const SUM_FORMAT = "n:1..5\na:1..9[n]\n";
export const SUM_INPUT = "3\n1 2 4\n";

/** Prints the sum, after doing `before`. */
export function sumInC(before = "", top = "") {
  return `#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <assert.h>
#include <unistd.h>
${top}
int main(void) {
  int n, sum = 0, value;
  ${before}
  scanf("%d", &n);
  while (n-- && scanf("%d", &value) == 1) sum += value;
  printf("%d\\n", sum);
}
`;
}

/** flu, with the parts that people get wrong left open. */
export function fluInC({ grid = "char room[105][105]; int since[105][105];", after = "" } = {}) {
  return `#include <stdio.h>
${grid}
int main(void) {
  int n, m, ill = 0, dr[] = {1, -1, 0, 0}, dc[] = {0, 0, 1, -1};
  scanf("%d", &n);
  for (int r = 0; r < n; r++) { scanf("%s", room[r]); ${after} }
  scanf("%d", &m);
  for (int r = 0; r < n; r++) for (int c = 0; c < n; c++) since[r][c] = room[r][c] == '@' ? FIRST : 0;
  for (int day = FIRST; day < FIRST + m - 1; day++)
    for (int r = 0; r < n; r++) for (int c = 0; c < n; c++) if (since[r][c] == day)
      for (int k = 0; k < 4; k++) {
        int y = r + dr[k], x = c + dc[k];
        if (y >= 0 && y < n && x >= 0 && x < n && room[y][x] == '.' && !since[y][x]) since[y][x] = day + 1;
      }
  for (int r = 0; r < n; r++) for (int c = 0; c < n; c++) ill += since[r][c] != 0;
  printf("%d\\n", ill);
}
`.replace(/^/, grid.includes("FIRST") ? "" : "#define FIRST 1\n");
}

/** life, by a two-sweep distance transform. */
export function lifeInC({
  steps = "long long",
  infinity = "4000000000000000000",
  before = "",
  flips = "p > d && (p - d) % 2",
} = {}) {
  return `#include <stdio.h>
char g[1003][1003];
long long dist[1003][1003];
void lower(int r, int c, int y, int x) { if (g[y][x] && dist[y][x] + 1 < dist[r][c]) dist[r][c] = dist[y][x] + 1; }
int main(void) {
  int n, m, t, i, j;
  scanf("%d %d %d", &n, &m, &t);
  for (int r = 1; r <= n; r++) scanf("%s", g[r] + 1);
  ${before}
  for (int r = 1; r <= n; r++) for (int c = 1; c <= m; c++) {
    char own = g[r][c];
    dist[r][c] = own == g[r - 1][c] || own == g[r + 1][c] || own == g[r][c - 1] || own == g[r][c + 1] ? 0 : ${infinity};
    lower(r, c, r - 1, c), lower(r, c, r, c - 1);
  }
  for (int r = n; r; r--) for (int c = m; c; c--) lower(r, c, r + 1, c), lower(r, c, r, c + 1);
  for (long long read; t-- && scanf("%d %d %lld", &i, &j, &read) == 3;) {
    ${steps} p = read;
    long long d = dist[i][j];
    printf("%d\\n", (g[i][j] - '0') ^ (${flips}));
  }
}
`;
}

# life, with a whole row in one integer: step the grid until every cell flips, or none does.
import sys
from collections import defaultdict

words = sys.stdin.read().split()
n, m, t = map(int, words[:3])
rows = [int(row[::-1], 2) for row in words[3 : 3 + n]]
full = (1 << m) - 1
due = defaultdict(list)
for query in range(t):
    i, j, p = map(int, words[3 + n + 3 * query : 6 + n + 3 * query])
    due[p].append((query, i - 1, j - 1))


def flipping(r):
    like_right = ~(rows[r] ^ rows[r] >> 1) & full >> 1
    like_up = ~(rows[r] ^ rows[r - 1]) if r > 0 else 0
    like_down = ~(rows[r] ^ rows[r + 1]) if r + 1 < n else 0
    return (like_right | like_right << 1 | like_up | like_down) & full


answers = [0] * t
step, flips, before = 0, [flipping(r) for r in range(n)], None
for p in sorted(due):
    while step < p and flips != before:
        rows = [row ^ flip for row, flip in zip(rows, flips)]
        step, before, flips = step + 1, flips, [flipping(r) for r in range(n)]
    for query, i, j in due[p]:
        answers[query] = (rows[i] ^ flips[i] * ((p - step) % 2)) >> j & 1
print("\n".join(map(str, answers)))

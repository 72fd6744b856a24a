# life, with the whole grid in one integer. It alternates after n + m steps, so p is cut down to about that.
import sys

words = sys.stdin.read().split()
n, m, t = map(int, words[:3])
width = m + 1  # a blank column keeps the rows apart
grid = int("0".join(words[3 : 3 + n])[::-1], 2)
inside = int("0".join(["1" * m] * n), 2)
numbers = list(map(int, words[3 + n :]))

like_right = ~(grid ^ grid >> 1) & inside & inside >> 1
like_below = ~(grid ^ grid >> width) & inside >> width
flipping = like_right | like_right << 1 | like_below | like_below << width

due = [[] for _ in range(n + m + 2)]
for query in range(t):
    p = numbers[3 * query + 2]
    due[p if p < n + m else n + m + (p - n - m) % 2].append(query)

answers = [0] * t
for queries in due:
    cells = grid.to_bytes(n * width // 8 + 1, "little") if queries else b""
    for query in queries:
        cell = (numbers[3 * query] - 1) * width + numbers[3 * query + 1] - 1
        answers[query] = cells[cell >> 3] >> (cell & 7) & 1
    grid ^= flipping
    flipping = inside & (flipping | flipping << 1 | flipping >> 1 | flipping << width | flipping >> width)
print("\n".join(map(str, answers)))

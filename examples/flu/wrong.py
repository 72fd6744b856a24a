# flu, day by day. It is wrong.
n = int(input())
rooms = [list(input()) for _ in range(n)]
for day in range(int(input()) - 1):
    for r in range(n):
        for c in range(n):
            if rooms[r][c] != "@":
                continue
            for y, x in ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)):
                if 0 <= y < n and 0 <= x < n and rooms[y][x] == ".":
                    rooms[y][x] = "@"
print(sum(row.count("@") for row in rooms))

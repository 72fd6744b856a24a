n = int(input())
p = list(map(int, input().split()))
best, cheapest = 0, p[0]
for day in range(1, n - 1):
    best = max(best, p[day] - cheapest)
    cheapest = min(cheapest, p[day])
print(best)

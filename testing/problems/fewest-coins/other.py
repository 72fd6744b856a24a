a, b, x = map(int, input().split())
best = [0]
for total in range(1, x + 1):
    best.append(1 + min(best[total - coin] for coin in (1, a, b) if coin <= total))
print(best[x])

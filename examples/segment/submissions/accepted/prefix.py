input()
best, prefix, lowest = -10**9, 0, 0
for value in map(int, input().split()):
    prefix += value
    best = max(best, prefix - lowest)
    lowest = min(lowest, prefix)
print(best)

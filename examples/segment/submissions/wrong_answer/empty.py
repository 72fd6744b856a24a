input()
best = ending_here = 0
for value in map(int, input().split()):
    ending_here = max(0, ending_here + value)
    best = max(best, ending_here)
print(best)

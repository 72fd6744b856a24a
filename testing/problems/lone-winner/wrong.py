input()
scores = list(map(int, input().split()))
print(scores.index(max(scores, key=str)) + 1)

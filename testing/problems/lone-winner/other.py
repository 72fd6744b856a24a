input()
print(max((score, player) for player, score in enumerate(map(int, input().split()), 1))[1])

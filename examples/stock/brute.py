input()
p = list(map(int, input().split()))
print(max(later - price for day, price in enumerate(p) for later in p[day:]))

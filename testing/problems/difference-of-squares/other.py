a, b = map(int, input().split())
print((a * a - b * b) % 998244353)

a, b, x = map(int, input().split())
a, b = sorted((a, b))
counts = range(x // b + 1)
print(min(k + (x - k * b) // a + (x - k * b) % a for k in counts))

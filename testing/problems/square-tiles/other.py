n = int(input())
low, high = 1, n
while low < high:
    middle = (low + high + 1) // 2
    low, high = (middle, high) if middle * middle <= n else (low, middle - 1)
print(low)

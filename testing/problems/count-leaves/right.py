n = int(input())
degree = [0] * n
for _ in range(n - 1):
    for vertex in map(int, input().split()):
        degree[vertex - 1] += 1
print(degree.count(1))

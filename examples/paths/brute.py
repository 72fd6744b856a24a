n, m = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(m)]
best = [float("inf"), 0] + [float("inf")] * (n - 1)
for _ in range(n):
    for u, v, w in edges:
        best[u], best[v] = min(best[u], best[v] + w), min(best[v], best[u] + w)
print(best[n])

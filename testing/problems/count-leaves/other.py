from collections import Counter

ends = open(0).read().split()[1:]
print(list(Counter(ends).values()).count(1))

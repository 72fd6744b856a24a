import sys
from collections import Counter
from functools import lru_cache
from math import gcd


class Absent(Exception):
    """The round takes an alternative that lacks this value."""


def present(value):
    if value is None:
        raise Absent
    return value


def unless_absent(condition):
    try:
        return condition()
    except Absent:
        return True


def at(items, index):
    """Indices start at 1."""
    require(1 <= index <= len(items), "a rule's index is outside its list")
    return present(items[index - 1])


def every(first, last, condition):
    return all(unless_absent(lambda: condition(turn)) for turn in range(first, last + 1))


def some(first, last, condition):
    for turn in range(first, last + 1):
        try:
            if condition(turn):
                return True
        except (Absent, Invalid, ZeroDivisionError):
            pass
    return False


def values(held):
    if not isinstance(held, list):
        return [] if held is None else [held]
    return [value for item in held for value in values(item)]


def letters(strings):
    return "".join(strings)


def as_word(letter):
    return letter


def as_letter(word):
    return word


def large_value(digits):
    getattr(sys, "set_int_max_str_digits", int)(0)
    return int(digits)


def power(base, exponent):
    require(exponent >= 0, "a rule has a negative exponent")
    return base**exponent


def total(items):
    return sum(items)


def least(items):
    require(items, "an empty list has no least value")
    return min(items)


def greatest(items):
    require(items, "an empty list has no greatest value")
    return max(items)


def occurrences(items, wanted):
    return sum(items.count(value) for value in wanted)


def tally(items):
    return Counter(items)


def rows(first, second):
    require(len(first) == len(second), "a rule's columns differ in length")
    return list(zip(first, second))


def all_distinct(items):
    return len(set(items)) == len(items)


def in_order(items):
    return all(a <= b for a, b in zip(items, items[1:]))


def is_prime(n):
    """Miller-Rabin, which with these bases is exact for 64 bits."""
    bases = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37]
    if n < 2 or any(n % base == 0 for base in bases):
        return n in bases
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    odd = (n - 1) >> twos
    return all(pow(base, odd, n) == 1 or any(pow(base, odd << k, n) == n - 1 for k in range(twos)) for base in bases)


def all_prime(items):
    return all(map(is_prime, set(items)))


def are_balanced(strings, pairs):
    closers = dict(zip(pairs[::2], pairs[1::2]))
    for text in strings:
        due = []
        for letter in text:
            if letter in closers:
                due.append(closers[letter])
            elif letter in pairs and (not due or due.pop() != letter):
                return False
        if due:
            return False
    return True


def is_convex(xs, ys):
    """It turns left at every corner, and goes round once."""
    corners = rows(xs, ys)
    sides = [(y2 - y1, x2 - x1) for (x1, y1), (x2, y2) in zip(corners, corners[1:] + corners[:1])]
    turns = list(zip(sides, sides[1:] + sides[:1]))
    return sum(a <= (0, 0) < b for a, b in turns) == 1 and all(a[1] * b[0] > a[0] * b[1] for a, b in turns)


def has_cycle(n, edges):
    incoming, outgoing = [0] * (n + 1), [[] for _ in range(n + 1)]
    for u, v in edges:
        outgoing[u].append(v)
        incoming[v] += 1
    ready = [u for u in range(n + 1) if incoming[u] == 0]
    for u in ready:
        for v in outgoing[u]:
            incoming[v] -= 1
            if incoming[v] == 0:
                ready.append(v)
    return len(ready) <= n


def count_parts(n, edges):
    parent = list(range(n + 1))

    def find(u):
        while parent[u] != u:
            parent[u] = parent[parent[u]]
            u = parent[u]
        return u

    for u, v in edges:
        u, v = find(u), find(v)
        parent[u] = v
        n -= u != v
    return n


def require_graph(n, starts, ends, kind):
    edges = list(zip(starts, ends))
    pairs = edges if "directed" in kind else [(min(edge), max(edge)) for edge in edges]
    parts = count_parts(n, edges)
    require("loops" in kind or all(u != v for u, v in edges), "an edge is a loop")
    require("multi" in kind or all_distinct(pairs), "an edge is there twice")
    require("ascending" not in kind or all(u <= v for u, v in edges), "an edge has its higher end first")
    require("connected" not in kind or parts <= 1, "the graph is not connected")
    if "acyclic" in kind:
        require(not has_cycle(n, edges) if "directed" in kind else len(edges) == n - parts, "the graph has a cycle")

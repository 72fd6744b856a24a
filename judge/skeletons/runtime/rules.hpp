// The round takes an alternative that lacks this value.
struct Absent {};

template <class T> constexpr bool is_optional = false;
template <class T> constexpr bool is_optional<optional<T>> = true;

template <class T> const auto &present(const T &value) {
    if constexpr (is_optional<T>) return value ? *value : throw Absent();
    else return value;
}

template <class Condition> bool unless_absent(Condition condition) {
    try {
        return condition();
    } catch (Absent) {
        return true;
    }
}

// Indices start at 1.
template <class List> const auto &at(const List &items, Int index) {
    require(1 <= index && index <= (Int) items.size(), "a rule's index is outside its list");
    return present(items[index - 1]);
}

template <class Condition> bool every(Int first, Int last, Condition condition) {
    for (Int turn = first; turn <= last; turn++)
        if (!unless_absent([&] { return condition(turn); })) return false;
    return true;
}

template <class Condition> bool some(Int first, Int last, Condition condition) {
    for (Int turn = first; turn <= last; turn++) {
        try {
            if (condition(turn)) return true;
        } catch (...) {
        }
    }
    return false;
}

template <class Function> auto once(Function compute) {
    return [compute, known = optional<decltype(compute())>()]() mutable -> auto & { return known ? *known : known.emplace(compute()); };
}

template <class T> auto values(const T &held) {
    if constexpr (is_same_v<T, Int> || is_same_v<T, string>) return vector<T>{held};
    else if constexpr (is_optional<T>) return held ? values(*held) : decltype(values(*held))();
    else {
        decltype(values(held[0])) all;
        for (const auto &item : held)
            for (const auto &value : values(item)) all.push_back(value);
        return all;
    }
}

string letters(const vector<string> &strings) {
    string all;
    for (const string &text : strings) all += text;
    return all;
}

string as_word(char letter) { return string(1, letter); }

char as_letter(const string &word) { return word.size() == 1 ? word[0] : 0; }

Int large_value(const string &digits) { return number(digits); }

Int magnitude(Int value) { return value < 0 ? -value : value; }

Int modulo(Int a, Int b) {
    require(b != 0, "a rule divides by zero");
    return a % b != 0 && (a < 0) != (b < 0) ? a % b + b : a % b;
}

Int floor_divide(Int a, Int b) {
    Int rest = modulo(a, b);
    return (a - rest) / b;
}

Int power(Int base, Int exponent) {
    require(exponent >= 0, "a rule has a negative exponent");
    Int half = exponent > 1 ? power(base, exponent / 2) : 1;
    return half * half * (exponent % 2 ? base : 1);
}

Int common_divisor(Int a, Int b) { return b ? common_divisor(b, a % b) : magnitude(a); }

Int total(const vector<Int> &items) { return accumulate(items.begin(), items.end(), Int(0)); }

Int least(const vector<Int> &items) {
    require(!items.empty(), "an empty list has no least value");
    return *min_element(items.begin(), items.end());
}

Int greatest(const vector<Int> &items) {
    require(!items.empty(), "an empty list has no greatest value");
    return *max_element(items.begin(), items.end());
}

template <class List> Int occurrences(const List &items, initializer_list<typename List::value_type> wanted) {
    Int found = 0;
    for (const auto &value : wanted) found += count(items.begin(), items.end(), value);
    return found;
}

template <class List> auto tally(const List &items) {
    map<typename List::value_type, Int> counts;
    for (const auto &value : items) counts[value]++;
    return counts;
}

template <class First, class Second> auto rows(const First &first, const Second &second) {
    require(first.size() == second.size(), "a rule's columns differ in length");
    vector<pair<typename First::value_type, typename Second::value_type>> all;
    for (size_t row = 0; row < first.size(); row++) all.emplace_back(first[row], second[row]);
    return all;
}

template <class List> bool all_distinct(List items) {
    sort(items.begin(), items.end());
    return adjacent_find(items.begin(), items.end()) == items.end();
}

template <class List> bool in_order(const List &items) { return is_sorted(items.begin(), items.end()); }

// Miller-Rabin, which with these bases is exact for 64 bits.
bool is_prime(Int n) {
    for (Int base : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
        if (n < 2 || n % base == 0) return n == base;
        Int odd = n - 1, x = 1;
        while (odd % 2 == 0) odd /= 2;
        for (Int left = odd; left; left /= 2, base = base * base % n)
            if (left % 2) x = x * base % n;
        if (x == 1) continue;
        for (; x != n - 1 && 2 * odd < n - 1; odd *= 2) x = x * x % n;
        if (x != n - 1) return false;
    }
    return true;
}

bool all_prime(const vector<Int> &items) { return all_of(items.begin(), items.end(), is_prime); }

bool are_balanced(const vector<string> &strings, const string &pairs) {
    for (const string &text : strings) {
        string due;
        for (char letter : text) {
            size_t place = pairs.find(letter);
            if (place == string::npos) continue;
            if (place % 2 == 0) due.push_back(pairs[place + 1]);
            else if (due.empty() || due.back() != letter) return false;
            else due.pop_back();
        }
        if (!due.empty()) return false;
    }
    return true;
}

// It turns left at every corner, and goes round once.
bool is_convex(const vector<Int> &xs, const vector<Int> &ys) {
    size_t n = rows(xs, ys).size(), laps = 0;
    auto side = [&](size_t i) { return pair(ys[(i + 1) % n] - ys[i % n], xs[(i + 1) % n] - xs[i % n]); };
    for (size_t i = 0; i < n; i++) {
        pair<Int, Int> a = side(i), b = side(i + 1), none;
        if (a.second * b.first <= a.first * b.second) return false;
        laps += a <= none && none < b;
    }
    return laps == 1;
}

bool has_cycle(int n, const vector<pair<Int, Int>> &edges) {
    vector<int> incoming(n + 1), ready;
    vector<vector<int>> outgoing(n + 1);
    for (auto [u, v] : edges) outgoing[u].push_back(v), incoming[v]++;
    for (int u = 0; u <= n; u++)
        if (incoming[u] == 0) ready.push_back(u);
    for (size_t i = 0; i < ready.size(); i++)
        for (int v : outgoing[ready[i]])
            if (--incoming[v] == 0) ready.push_back(v);
    return (int) ready.size() <= n;
}

int count_parts(int n, const vector<pair<Int, Int>> &edges) {
    vector<int> parent(n + 1);
    iota(parent.begin(), parent.end(), 0);
    auto find = [&](int u) {
        while (parent[u] != u) u = parent[u] = parent[parent[u]];
        return u;
    };
    for (auto [u, v] : edges)
        if (int a = find(u), b = find(v); a != b) parent[a] = b, n--;
    return n;
}

void require_graph(int n, const vector<Int> &starts, const vector<Int> &ends, const string &kind) {
    auto is = [&](const char *word) { return kind.find(word) != string::npos; };
    auto edges = rows(starts, ends), pairs = edges;
    for (auto &[u, v] : pairs) {
        require(u != v || is("loops"), "an edge is a loop");
        require(u <= v || !is("ascending"), "an edge has its higher end first");
        if (u > v && !is("directed")) swap(u, v);
    }
    int parts = count_parts(n, edges);
    require(is("multi") || all_distinct(pairs), "an edge is there twice");
    require(!is("connected") || parts <= 1, "the graph is not connected");
    if (is("acyclic")) require(is("directed") ? !has_cycle(n, edges) : (int) edges.size() == n - parts, "the graph has a cycle");
}

[[noreturn]] void fail(const string &why) {
    cerr << why << "\n";
    exit(1);
}

[[noreturn]] void blame_jury(const string &why) {
    cerr << "the jury's answer: " << why << "\n";
    exit(3);
}

struct Answer {
    istream &stream;
    void (*reject)(const string &);

    string word() {
        string text;
        if (!(stream >> text)) reject("the output ends too soon");
        return text;
    }

    long long integer(long long lo = LLONG_MIN, long long hi = LLONG_MAX) {
        string text = word();
        long long value = 0;
        auto [last, error] = from_chars(text.data(), text.data() + text.size(), value);
        if (error != errc() || *last) reject("an integer is expected, and not " + text.substr(0, 40));
        if (value < lo || value > hi) reject(text + " is outside " + to_string(lo) + ".." + to_string(hi));
        return value;
    }

    vector<long long> integers(int count, long long lo = LLONG_MIN, long long hi = LLONG_MAX) {
        vector<long long> all;
        while (count-- > 0) all.push_back(integer(lo, hi));
        return all;
    }

    double real() {
        string text = word();
        char *last;
        double value = strtod(text.c_str(), &last);
        if (*last || !isfinite(value)) reject("a number is expected, and not " + text.substr(0, 40));
        return value;
    }

    void end() {
        if (string text; stream >> text) reject("the output goes on after the answer, with " + text.substr(0, 40));
    }
};

struct Program : Answer {
    // If the program has ended, the next read shows that.
    Program() : Answer{cin, fail} { signal(SIGPIPE, SIG_IGN); }

    template <class First, class... Rest> void send(const First &first, const Rest &...rest) {
        cout << first;
        ((cout << ' ' << rest), ...);
        cout << endl;
    }

    void end() {
        fclose(stdout);
        Answer::end();
    }
};

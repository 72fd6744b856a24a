// Times a solver as bench/measure/timing.ts does, and reports in the same JSON.
#pragma once
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <string>
#include <vector>

inline double peakMegabytes() {
  rusage usage;
  getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
  return usage.ru_maxrss / 1048576.0;
#else
  return usage.ru_maxrss / 1024.0;
#endif
}

// Each later call gets a fresh copy, after a call on the other input, so no branch predictor learns the input by heart.
// `solve` is a volatile pointer so that no call can be folded into another.
template <class Input, class Answer>
void timeCalls(const char *path, const char *otherPath, Input (*read)(const char *), Answer (*volatile solve)(const Input &),
               std::string (*print)(const Answer &)) {
  using Clock = std::chrono::steady_clock;
  auto since = [](Clock::time_point start) { return std::chrono::duration<double, std::milli>(Clock::now() - start).count(); };
  const Input input = read(path);
  Answer answer, otherAnswer;
  auto time = [&](const Input &given) {
    const auto start = Clock::now();
    answer = solve(given);
    return since(start);
  };
  const double before = peakMegabytes(), cold = time(input), peak = peakMegabytes();
  const std::string first = print(answer);

  const Input other = read(otherPath);
  auto timeAfresh = [&] {
    otherAnswer = solve(Input(other));
    return time(Input(input));
  };
  for (const auto start = Clock::now(); since(start) < 30;) timeAfresh();
  std::vector<double> times;
  for (const auto start = Clock::now(); times.empty() || since(start) < 80;) times.push_back(timeAfresh());
  std::sort(times.begin(), times.end());
  const double warm = (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;

  printf(R"({"coldMs":%g,"warmMs":%g,"peakMegabytes":%g,"addedMegabytes":%g,"results":["%s","%s"],"otherResult":"%s"})", cold,
         warm, peak, peak - before, first.c_str(), print(answer).c_str(), print(otherAnswer).c_str());
}

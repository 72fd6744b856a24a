// Times a solver as bench/timing.ts does, and reports in the same JSON.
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

// `solve` is a volatile pointer so that no call can be folded into another.
template <class Input, class Answer>
void timeCalls(const Input &input, Answer (*volatile solve)(const Input &), std::string (*print)(const Answer &)) {
  Answer answer;
  auto call = [&] {
    auto start = std::chrono::steady_clock::now();
    answer = solve(input);
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  };
  const double before = peakMegabytes(), cold = call(), peak = peakMegabytes();
  const std::string first = print(answer);

  for (double spent = cold; spent < 30;) spent += call();
  std::vector<double> times;
  for (double spent = 0; spent < 80; spent += times.back()) times.push_back(call());
  std::sort(times.begin(), times.end());
  const double warm = (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;

  printf(R"({"coldMs":%g,"warmMs":%g,"peakMegabytes":%g,"addedMegabytes":%g,"results":["%s","%s"]})", cold, warm,
         peak, peak - before, first.c_str(), print(answer).c_str());
}

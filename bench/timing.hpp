// Timing on the host. Every benchmark keeps its best time, since noise only ever adds.
#pragma once

#include <algorithm>
#include <chrono>

namespace bench {

template <class Run>
double host_seconds(const Run& run) {
  const auto start = std::chrono::steady_clock::now();
  run();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The least that `measure` returns, in three calls and as many more as fit the budget.
template <class Measure>
double least_of(const Measure& measure, double budget_seconds) {
  double least = 1e30;
  double spent = 0;
  for (int calls = 0; calls < 3 || spent < budget_seconds; ++calls) {
    spent += host_seconds([&] { least = std::min(least, measure()); });
  }
  return least;
}

}  // namespace bench

// A benchmark is a list of rows, named case/library, that each give their best time.
#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <iostream>
#include <stdexcept>
#include <string>

namespace bench {

/// `seconds` checks its result, throws if that is wrong, and may add counters to the state. Rows of
/// one name are spellings of one thing, and the fastest counts.
inline void add_row(const std::string& name, std::function<double(benchmark::State&)> seconds) {
  const auto measure = [seconds = std::move(seconds)](benchmark::State& state) {
    try {
      const double best = seconds(state);
      while (state.KeepRunning()) {
        state.SetIterationTime(best);
      }
      state.counters["best_us"] = best * 1e6;
    } catch (const std::exception& error) {
      state.SkipWithError(error.what());
    }
  };
  benchmark::RegisterBenchmark(name.c_str(), measure)->UseManualTime()->Iterations(1);
}

inline void check_result(bool right) {
  if (!right) {
    throw std::runtime_error("its result is wrong");
  }
}

/// The body of `main`, which takes Google Benchmark's options.
inline int run_rows(int count, char** words, void (*add_rows)()) try {
  benchmark::Initialize(&count, words);
  if (benchmark::ReportUnrecognizedArguments(count, words)) {
    return 2;
  }
  add_rows();
  benchmark::RunSpecifiedBenchmarks();
  return 0;
} catch (const std::exception& error) {
  std::cerr << words[0] << ": " << error.what() << '\n';
  return 2;
}

}  // namespace bench

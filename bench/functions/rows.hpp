// Which functions the benchmarks time, and how their rows are named and checked.
#pragma once

#include "../rows.hpp"
#include "catalog/function.hpp"

namespace lockstep::tools {

/// Of the exact functions, only sqrt does enough work to time.
inline std::vector<const Function*> benchmarked_functions() {
  std::vector<const Function*> chosen = functions_named({});
  std::erase_if(chosen, [](const Function* function) {
    return function->family == "exact" && function->name != "sqrt";
  });
  return chosen;
}

inline std::string row_name(const Function& function, const std::string& library) {
  return std::string(function.name) + "/" + std::string(function.format.name) + "/" + library;
}

/// Lockstep's rows must have its bits. A peer must be close at nine inputs in ten, since some have
/// no correct digit in parts of the range.
inline void check_results(const Function& function, std::string_view library,
                          std::span<const Arguments> inputs, std::span<const double> results) {
  const bool ours = library.starts_with("Lockstep");
  const std::vector<double> wanted = function(inputs);
  std::size_t wrong = 0;
  for (std::size_t at = 0; at < wanted.size(); ++at) {
    const bool close = std::abs(results[at] - wanted[at]) <= 1e-3 * std::abs(wanted[at]);
    wrong += identical(results[at], wanted[at]) || (close && !ours) ? 0 : 1;
  }
  bench::check_result(wrong <= (ours ? 0 : wanted.size() / 10));
}

}  // namespace lockstep::tools

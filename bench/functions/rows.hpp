// Which functions the benchmarks time, and the names that tables.py reads.
#pragma once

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

}  // namespace lockstep::tools

// What must hold however the functions are called, and on whatever device.
#pragma once

#include <functional>

#include "catalog/route.hpp"

namespace lockstep::tools {

using Evaluate = std::function<std::vector<double>(const Function&, std::span<const Arguments>)>;

/// Calls the route's kernels on host memory.
Evaluate on_host(Route route);

/// Every row of cases.csv is within its bound, and every function matches checksums.txt.
void expect_cases_and_checksums(const Evaluate& evaluate);

}  // namespace lockstep::tools

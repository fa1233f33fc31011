// The exact functions that the tools treat like the approximated ones, in the same columns.
#pragma once

#include "lockstep/math/list.hpp"

// clang-format off
#define LOCKSTEP_CATALOGUED_EXACT_FUNCTIONS(X) \
  X(sqrt, Unary, "", 0.5, 0.5, 0.01, 100)      \
  X(fmin, Binary, "", 0, 0, -10, 10)           \
  X(fmax, Binary, "", 0, 0, -10, 10)           \
  X(minimum, Binary, "", 0, 0, -10, 10)        \
  X(maximum, Binary, "", 0, 0, -10, 10)
// clang-format on

#define LOCKSTEP_CATALOGUED_FUNCTIONS(X) \
  LOCKSTEP_CATALOGUED_EXACT_FUNCTIONS(X) LOCKSTEP_MATH_FUNCTIONS(X)

namespace lockstep::detail::function {

#define LOCKSTEP_DECLARE_TAG(name, ...) struct name;
LOCKSTEP_CATALOGUED_EXACT_FUNCTIONS(LOCKSTEP_DECLARE_TAG)
#undef LOCKSTEP_DECLARE_TAG

}  // namespace lockstep::detail::function

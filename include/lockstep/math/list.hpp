// Every approximated function. Its public overloads, compiled kernels, tests, accuracy row and
// benchmark row all follow from its line in its family's list:
//
//   X(name, signature, header with the body, float bound, double bound, typical low, typical high)
//
// Bounds are in ULP. The typical range is that of the first real argument.
#pragma once

#include "lockstep/core/config.hpp"
#include "lockstep/math/compiled.hpp"
#include "lockstep/math/elementary/algebraic/list.hpp"
#include "lockstep/math/elementary/exponential/list.hpp"
#include "lockstep/math/elementary/trigonometric/list.hpp"
#include "lockstep/math/special/bessel/list.hpp"
#include "lockstep/math/special/error/list.hpp"
#include "lockstep/math/special/gamma/list.hpp"
#include "lockstep/math/special/modified_bessel/list.hpp"

// Keeps the macros below out of the error that g++ prints for a wrong argument.
#if __INCLUDE_LEVEL__ > 0
#pragma GCC system_header
#endif

#define LOCKSTEP_ELEMENTARY_FUNCTIONS(X) \
  LOCKSTEP_ALGEBRAIC_FUNCTIONS(X)        \
  LOCKSTEP_EXPONENTIAL_FUNCTIONS(X)      \
  LOCKSTEP_TRIGONOMETRIC_FUNCTIONS(X)

#define LOCKSTEP_SPECIAL_FUNCTIONS(X) \
  LOCKSTEP_ERROR_FUNCTIONS(X)         \
  LOCKSTEP_GAMMA_FUNCTIONS(X)         \
  LOCKSTEP_BESSEL_FUNCTIONS(X)        \
  LOCKSTEP_MODIFIED_BESSEL_FUNCTIONS(X)

#define LOCKSTEP_MATH_FUNCTIONS(X) LOCKSTEP_ELEMENTARY_FUNCTIONS(X) LOCKSTEP_SPECIAL_FUNCTIONS(X)

namespace lockstep::detail::function {

// One tag for each function, under the function's name.
#define LOCKSTEP_DECLARE_TAG(name, ...) struct name;
LOCKSTEP_MATH_FUNCTIONS(LOCKSTEP_DECLARE_TAG)
#undef LOCKSTEP_DECLARE_TAG

}  // namespace lockstep::detail::function

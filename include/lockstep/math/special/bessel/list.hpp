// The Bessel functions; math/list.hpp explains the columns.
#pragma once

#include "lockstep/core/config.hpp"

#if LOCKSTEP_DEVICE_PASS
#include "lockstep/math/special/bessel/j0.hpp"
#include "lockstep/math/special/bessel/j1.hpp"
#include "lockstep/math/special/bessel/jn.hpp"
#include "lockstep/math/special/bessel/y0.hpp"
#include "lockstep/math/special/bessel/y1.hpp"
#include "lockstep/math/special/bessel/yn.hpp"
#endif

// clang-format off
#define LOCKSTEP_BESSEL_FUNCTIONS(X) \
  X(j0, Unary, "j0.hpp", 1, 2, 0.1, 50) \
  X(j1, Unary, "j1.hpp", 1, 2, 0.1, 50) \
  X(jn, OrderFirst, "jn.hpp", 1, 4, 0.1, 50) \
  X(y0, Unary, "y0.hpp", 1, 2, 0.1, 50) \
  X(y1, Unary, "y1.hpp", 1, 2, 0.1, 50) \
  X(yn, OrderFirst, "yn.hpp", 1, 4, 0.1, 50)
// clang-format on

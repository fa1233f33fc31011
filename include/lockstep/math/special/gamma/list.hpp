// The gamma functions; math/list.hpp explains the columns.
#pragma once

#include "lockstep/core/config.hpp"

#if LOCKSTEP_DEVICE_PASS
#include "lockstep/math/special/gamma/digamma.hpp"
#include "lockstep/math/special/gamma/lgamma.hpp"
#include "lockstep/math/special/gamma/tgamma.hpp"
#endif

// clang-format off
#define LOCKSTEP_GAMMA_FUNCTIONS(X) \
  X(lgamma, Unary, "lgamma.hpp", 1, 2, 0.1, 50) \
  X(tgamma, Unary, "tgamma.hpp", 1, 2, 0.1, 30) \
  X(digamma, Unary, "digamma.hpp", 1, 2, 0.1, 50)
// clang-format on

// The algebraic functions; math/list.hpp explains the columns.
#pragma once

#include "lockstep/core/config.hpp"

#if LOCKSTEP_DEVICE_PASS
#include "lockstep/math/elementary/algebraic/cbrt.hpp"
#include "lockstep/math/elementary/algebraic/fmod.hpp"
#include "lockstep/math/elementary/algebraic/hypot.hpp"
#include "lockstep/math/elementary/algebraic/ldexp.hpp"
#include "lockstep/math/elementary/algebraic/nextafter.hpp"
#include "lockstep/math/elementary/algebraic/rsqrt.hpp"
#endif

// clang-format off
#define LOCKSTEP_ALGEBRAIC_FUNCTIONS(X) \
  X(rsqrt, Unary, "rsqrt.hpp", 1, 1, 0.01, 100) \
  X(cbrt, Unary, "cbrt.hpp", 1, 1, -100, 100) \
  X(hypot, Binary, "hypot.hpp", 1, 1, -10, 10) \
  X(fmod, Binary, "fmod.hpp", 0, 0, -100, 100) \
  X(ldexp, ExponentLast, "ldexp.hpp", 0, 0, -10, 10) \
  X(nextafter, Binary, "nextafter.hpp", 0, 0, -10, 10)
// clang-format on

// The modified bessel functions; math/list.hpp explains the columns.
#pragma once

#include "lockstep/core/config.hpp"

#if LOCKSTEP_DEVICE_PASS
#include "lockstep/math/special/modified_bessel/first_kind.hpp"
#include "lockstep/math/special/modified_bessel/second_kind.hpp"
#endif

// clang-format off
#define LOCKSTEP_MODIFIED_BESSEL_FUNCTIONS(X) \
  X(cyl_bessel_i0, Unary, "first_kind.hpp", 1, 2, 0, 20) \
  X(cyl_bessel_i1, Unary, "first_kind.hpp", 1, 2, 0, 20) \
  X(cyl_bessel_i0e, Unary, "first_kind.hpp", 1, 2, 0, 20) \
  X(cyl_bessel_i1e, Unary, "first_kind.hpp", 1, 2, 0, 20) \
  X(cyl_bessel_k0, Unary, "second_kind.hpp", 1, 2, 0.1, 20) \
  X(cyl_bessel_k1, Unary, "second_kind.hpp", 1, 2, 0.1, 20) \
  X(cyl_bessel_k0e, Unary, "second_kind.hpp", 1, 2, 0.1, 20) \
  X(cyl_bessel_k1e, Unary, "second_kind.hpp", 1, 2, 0.1, 20)
// clang-format on

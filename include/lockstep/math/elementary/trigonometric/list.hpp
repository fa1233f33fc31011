// The trigonometric functions; math/list.hpp explains the columns.
#pragma once

#include "lockstep/core/config.hpp"

#if LOCKSTEP_DEVICE_PASS
#include "lockstep/math/elementary/trigonometric/asin_acos.hpp"
#include "lockstep/math/elementary/trigonometric/atan.hpp"
#include "lockstep/math/elementary/trigonometric/atan2.hpp"
#include "lockstep/math/elementary/trigonometric/sin_cos.hpp"
#include "lockstep/math/elementary/trigonometric/sinpi.hpp"
#include "lockstep/math/elementary/trigonometric/tan.hpp"
#endif

// clang-format off
#define LOCKSTEP_TRIGONOMETRIC_FUNCTIONS(X) \
  X(sin, Unary, "sin_cos.hpp", 1, 1, -10, 10) \
  X(cos, Unary, "sin_cos.hpp", 1, 1, -10, 10) \
  X(sinpi, Unary, "sinpi.hpp", 1, 1, -10, 10) \
  X(cospi, Unary, "sin_cos.hpp", 1, 1, -10, 10) \
  X(tan, Unary, "tan.hpp", 1, 1, -10, 10) \
  X(asin, Unary, "asin_acos.hpp", 1, 1, -1, 1) \
  X(acos, Unary, "asin_acos.hpp", 1, 1, -1, 1) \
  X(atan, Unary, "atan.hpp", 1, 1, -10, 10) \
  X(atan2, Binary, "atan2.hpp", 1, 1, -10, 10)
// clang-format on

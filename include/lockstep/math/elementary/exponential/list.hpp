// The exponential functions; math/list.hpp explains the columns.
#pragma once

#include "lockstep/core/config.hpp"

#if LOCKSTEP_DEVICE_PASS
#include "lockstep/math/elementary/exponential/exp.hpp"
#include "lockstep/math/elementary/exponential/expm1.hpp"
#include "lockstep/math/elementary/exponential/inverse_hyperbolic.hpp"
#include "lockstep/math/elementary/exponential/log.hpp"
#include "lockstep/math/elementary/exponential/log1p.hpp"
#include "lockstep/math/elementary/exponential/pow.hpp"
#include "lockstep/math/elementary/exponential/sigmoid.hpp"
#include "lockstep/math/elementary/exponential/sinh_cosh.hpp"
#include "lockstep/math/elementary/exponential/tanh.hpp"
#endif

// clang-format off
#define LOCKSTEP_EXPONENTIAL_FUNCTIONS(X) \
  X(exp, Unary, "exp.hpp", 1, 1, -10, 10) \
  X(exp2, Unary, "exp.hpp", 1, 1, -10, 10) \
  X(exp10, Unary, "exp.hpp", 1, 1, -10, 10) \
  X(expm1, Unary, "expm1.hpp", 1, 1, -10, 10) \
  X(log, Unary, "log.hpp", 1, 1, 0.01, 100) \
  X(log2, Unary, "log.hpp", 1, 1, 0.01, 100) \
  X(log10, Unary, "log.hpp", 1, 1, 0.01, 100) \
  X(log1p, Unary, "log1p.hpp", 1, 1, -0.9, 100) \
  X(pow, Binary, "pow.hpp", 1, 1, 0.1, 10) \
  X(sigmoid, Unary, "sigmoid.hpp", 1, 1, -10, 10) \
  X(sinh, Unary, "sinh_cosh.hpp", 1, 1, -10, 10) \
  X(cosh, Unary, "sinh_cosh.hpp", 1, 1, -10, 10) \
  X(tanh, Unary, "tanh.hpp", 1, 1, -5, 5) \
  X(asinh, Unary, "inverse_hyperbolic.hpp", 1, 1, -10, 10) \
  X(acosh, Unary, "inverse_hyperbolic.hpp", 1, 1, 1, 100) \
  X(atanh, Unary, "inverse_hyperbolic.hpp", 1, 1, -1, 1)
// clang-format on

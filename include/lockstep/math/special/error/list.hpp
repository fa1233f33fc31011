// The error functions; math/list.hpp explains the columns.
#pragma once

#include "lockstep/core/config.hpp"

#if LOCKSTEP_DEVICE_PASS
#include "lockstep/math/special/error/erf.hpp"
#include "lockstep/math/special/error/erfc.hpp"
#include "lockstep/math/special/error/erfcx.hpp"
#include "lockstep/math/special/error/erfinv.hpp"
#include "lockstep/math/special/error/log_normcdf.hpp"
#include "lockstep/math/special/error/normcdf.hpp"
#include "lockstep/math/special/error/normcdfinv.hpp"
#endif

// clang-format off
#define LOCKSTEP_ERROR_FUNCTIONS(X) \
  X(erf, Unary, "erf.hpp", 1, 1, -4, 4) \
  X(erfc, Unary, "erfc.hpp", 1, 2, -3, 6) \
  X(erfcx, Unary, "erfcx.hpp", 1, 2, -2, 20) \
  X(erfinv, Unary, "erfinv.hpp", 1, 2, -1, 1) \
  X(erfcinv, Unary, "erfinv.hpp", 1, 2, 0, 2) \
  X(normcdf, Unary, "normcdf.hpp", 1, 2, -6, 6) \
  X(normcdfinv, Unary, "normcdfinv.hpp", 1, 2, 0, 1) \
  X(log_normcdf, Unary, "log_normcdf.hpp", 1, 2, -10, 6)
// clang-format on

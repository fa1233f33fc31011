// The bessel functions; math/list.hpp explains the columns.
#pragma once

#include "lockstep/core/config.hpp"

#if LOCKSTEP_DEVICE_PASS
#endif

// clang-format off
#define LOCKSTEP_BESSEL_FUNCTIONS(X)
// clang-format on

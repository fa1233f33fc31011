// The SYCL lane. The compiler's own built-ins either call a C library, which a device need not
// have, or under icpx's default flags become approximate instructions.
#pragma once

#include <sycl/sycl.hpp>

#include "lockstep/core/element.hpp"

namespace lockstep::detail {

template <class Portable>
struct SyclArithmetic : Portable {
#define LOCKSTEP_SYCL_BUILTIN(name)                  \
  template <Real T, class... Rest>                   \
  static LOCKSTEP_INLINE T name(T a, Rest... rest) { \
    return sycl::name(a, rest...);                   \
  }
  LOCKSTEP_SYCL_BUILTIN(fma)
  LOCKSTEP_SYCL_BUILTIN(sqrt)
#undef LOCKSTEP_SYCL_BUILTIN
};

}  // namespace lockstep::detail

// Exactly rounded arithmetic on one lane, whatever the compiler's flags.
#pragma once

#include "lockstep/packet/fence.hpp"

namespace lockstep::detail {

/// Hides where a value came from, so that a product cannot be fused with a later sum.
template <Real T>
LOCKSTEP_INLINE T rounded_here(T value) {
#if !LOCKSTEP_DEVICE_PASS && defined(__x86_64__)
  asm("" : "+x"(value));
#elif !LOCKSTEP_DEVICE_PASS && defined(__aarch64__)
  asm("" : "+w"(value));
#elif !LOCKSTEP_DEVICE_PASS
  asm("" : "+m"(value));
#endif
  return value;
}

/// Integer operands are unsigned wherever a signed result could overflow.
struct PortableArithmetic {
  template <class T>
  static LOCKSTEP_INLINE T add(T a, T b) {
    LOCKSTEP_STRICT_FP
    return a + b;
  }

  template <class T>
  static LOCKSTEP_INLINE T subtract(T a, T b) {
    LOCKSTEP_STRICT_FP
    return fenced(a - b);
  }

  template <class T>
  static LOCKSTEP_INLINE T multiply(T a, T b) {
    LOCKSTEP_STRICT_FP
    if constexpr (Real<T>) {
      return rounded_here(a * b);
    } else {
      return a * b;
    }
  }

  template <Real T>
  static LOCKSTEP_INLINE T divide(T a, T b) {
    LOCKSTEP_STRICT_FP
    return a / b;
  }

  template <Real T>
  static LOCKSTEP_INLINE T negate(T value) {
    return fenced(-fenced(value));
  }

#define LOCKSTEP_BUILTIN(name, builtin)              \
  template <Real T, class... Rest>                   \
  static LOCKSTEP_INLINE T name(T a, Rest... rest) { \
    LOCKSTEP_STRICT_FP                               \
    if constexpr (std::same_as<T, float>) {          \
      return __builtin_##builtin##f(a, rest...);     \
    } else {                                         \
      return __builtin_##builtin(a, rest...);        \
    }                                                \
  }
  LOCKSTEP_BUILTIN(builtin_fma, fma)
  LOCKSTEP_BUILTIN(sqrt, sqrt)
  LOCKSTEP_BUILTIN(abs, fabs)
  LOCKSTEP_BUILTIN(rint, rint)
  LOCKSTEP_BUILTIN(floor, floor)
  LOCKSTEP_BUILTIN(ceil, ceil)
  LOCKSTEP_BUILTIN(trunc, trunc)
#undef LOCKSTEP_BUILTIN

  /// g++ would merge a later negation into it, and so change the sign of a zero.
  template <Real T>
  static LOCKSTEP_INLINE T fma(T a, T b, T c) {
    return rounded_here(builtin_fma(a, b, c));
  }

  template <class T>
  static LOCKSTEP_INLINE bool equal(T a, T b) {
    return a == b;
  }

  template <class T>
  static LOCKSTEP_INLINE bool less(T a, T b) {
    return a < b;
  }

  template <class T>
  static LOCKSTEP_INLINE bool less_equal(T a, T b) {
    return a <= b;
  }

  template <class T>
  static LOCKSTEP_INLINE T at_most(T value, T limit) {
    return limit < value ? limit : value;
  }

  template <class T>
  static LOCKSTEP_INLINE T at_least(T value, T limit) {
    return value < limit ? limit : value;
  }

  /// A real that becomes an integer is within the integer's range.
  template <class To, class From>
  static LOCKSTEP_INLINE To convert(From value) {
    return static_cast<To>(value);
  }
};

}  // namespace lockstep::detail

#if defined(__CUDA_ARCH__)
#include "lockstep/packet/ptx.hpp"
#elif defined(__SYCL_DEVICE_ONLY__)
#include "lockstep/packet/sycl_arithmetic.hpp"
#endif

namespace lockstep::detail {
#if defined(__CUDA_ARCH__)
using ScalarArithmetic = PtxArithmetic<PortableArithmetic>;
#elif defined(__SYCL_DEVICE_ONLY__)
using ScalarArithmetic = SyclArithmetic<PortableArithmetic>;
#else
using ScalarArithmetic = PortableArithmetic;
#endif
}  // namespace lockstep::detail

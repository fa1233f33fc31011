// icpx by default takes -0 for +0 and subnormal constants for 0, and on a device no pragma stops
// it. The rewrites that follow need to see a constant, a difference or a negation, so those are
// hidden from it. Under -fp-model=precise, and with other compilers, fences vanish.
#pragma once

#include "lockstep/core/element.hpp"

namespace lockstep::detail {

#if LOCKSTEP_LOOSE_FP && LOCKSTEP_DEVICE_PASS
/// Not every device's runtime takes the fence instruction. The attributes leave one call a kernel.
template <class Bits>
__attribute__((const, noinline)) Bits unknown_zero() {
  const volatile Bits zero = 0;
  return zero;
}
#endif

/// For a T, or a vector of them. Not to be merged into a block with LOCKSTEP_STRICT_FP, where the
/// compiler would drop the fence.
template <class T, class Value>
LOCKSTEP_INLINE void fence([[maybe_unused]] Value& value) {
#if LOCKSTEP_LOOSE_FP && LOCKSTEP_DEVICE_PASS
  if constexpr (Real<T>) {
    using Bits = UnsignedOfSize<sizeof(T)>;
    value = __builtin_bit_cast(T, __builtin_bit_cast(Bits, value) | unknown_zero<Bits>());
  }
#elif LOCKSTEP_LOOSE_FP
  if constexpr (Real<T>) {
    value = __arithmetic_fence(value);
  }
#endif
}

template <class T>
LOCKSTEP_INLINE T fenced(T value) {
  fence<T>(value);
  return value;
}

}  // namespace lockstep::detail

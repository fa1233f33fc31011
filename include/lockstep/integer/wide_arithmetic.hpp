// The two operations on double-width integers that division by multiplication needs.
#pragma once

#include "lockstep/core/element.hpp"

#if defined(__SIZEOF_INT128__) && !defined(__SYCL_DEVICE_ONLY__) && !defined(LOCKSTEP_NO_INT128)
#define LOCKSTEP_INT128 1
#else
#define LOCKSTEP_INT128 0
#endif

namespace lockstep::detail {

namespace portable {

LOCKSTEP_INLINE constexpr std::uint64_t multiply_halves(std::uint64_t a, std::uint64_t b) {
  return (a & 0xffffffffU) * (b & 0xffffffffU);
}

/// (a * b + c) >> 64, for uint64_t or a packet of them. No partial sum can overflow.
template <class U>
LOCKSTEP_INLINE constexpr U multiply_add_high(const U& a, const U& b, const U& c) {
  const U low = multiply_halves(a, b) + (c & 0xffffffffU);
  const U cross = multiply_halves(a >> 32, b) + (c >> 32) + (low >> 32);
  const U other_cross = multiply_halves(a, b >> 32) + (cross & 0xffffffffU);
  return multiply_halves(a >> 32, b >> 32) + (cross >> 32) + (other_cross >> 32);
}

/// (high << 64) / divisor, where high < divisor, one bit at a time.
LOCKSTEP_INLINE constexpr std::uint64_t divide_shifted(std::uint64_t high, std::uint64_t divisor) {
  std::uint64_t quotient = 0;
  for (int bit = 0; bit < 64; ++bit) {
    const bool fits = high >= divisor - high;
    high += high - (fits ? divisor : 0);
    quotient += quotient + (fits ? 1 : 0);
  }
  return quotient;
}

}  // namespace portable

#if LOCKSTEP_INT128
using Uint128 = __uint128_t;
#endif

LOCKSTEP_INLINE constexpr std::uint32_t multiply_add_high(std::uint32_t a, std::uint32_t b,
                                                          std::uint32_t c) {
  return static_cast<std::uint32_t>((std::uint64_t{a} * b + c) >> 32);
}

LOCKSTEP_INLINE constexpr std::uint64_t multiply_add_high(std::uint64_t a, std::uint64_t b,
                                                          std::uint64_t c) {
#if LOCKSTEP_INT128
  return static_cast<std::uint64_t>((Uint128{a} * b + c) >> 64);
#else
  return portable::multiply_add_high(a, b, c);
#endif
}

LOCKSTEP_INLINE constexpr std::uint32_t divide_shifted(std::uint32_t high, std::uint32_t divisor) {
  return static_cast<std::uint32_t>((std::uint64_t{high} << 32) / divisor);
}

LOCKSTEP_INLINE constexpr std::uint64_t divide_shifted(std::uint64_t high, std::uint64_t divisor) {
#if LOCKSTEP_INT128
  return static_cast<std::uint64_t>((Uint128{high} << 64) / divisor);
#else
  return portable::divide_shifted(high, divisor);
#endif
}

}  // namespace lockstep::detail

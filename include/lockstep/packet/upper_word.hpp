// A GPU holds a double in two registers. Steps on its sign, exponent and leading fraction bits need
// only the upper one, which compilers seldom see.
#pragma once

#include "lockstep/packet/operations.hpp"

namespace lockstep::detail {

/// bits + step, where the lower 32 bits of a 64-bit step are zero.
template <IntegerPacket Bits>
LOCKSTEP_INLINE Bits plus_upper(const Bits& bits, const std::type_identity_t<Bits>& step) {
#if defined(__CUDA_ARCH__)
  if constexpr (sizeof(ValueOf<Bits>) == 8) {
    ValueOf<Bits> sums[Bits::size];
    LOCKSTEP_UNROLL
    for (int lane = 0; lane < Bits::size; ++lane) {
      asm("{.reg .b32 low, high, unused, added; mov.b64 {low, high}, %1;"
          "mov.b64 {unused, added}, %2; add.u32 high, high, added; mov.b64 %0, {low, high};}"
          : "=l"(sums[lane])
          : "l"(bits[lane]), "l"(step[lane]));
    }
    return Bits::load(sums);
  }
#endif
  return bits + step;
}

/// start <= x < end in one comparison, for positive limits with at most 20 fraction bits. False
/// for NaN.
template <RealPacket P>
LOCKSTEP_INLINE typename P::Mask in_positive_range(const P& x, ValueOf<P> start, ValueOf<P> end) {
  const auto distance = plus_upper(to_bits(x), -to_bits(P(start)));
  const auto length = to_bits(P(end)) - to_bits(P(start));
  if constexpr (LOCKSTEP_DEVICE_PASS && DoublePacket<P>) {
    return convert<std::uint32_t>(distance >> 32) < convert<std::uint32_t>(length >> 32);
  } else {
    return distance < length;
  }
}

}  // namespace lockstep::detail

// Conversions between packets of reals and the bits of 16-bit reals. They round to nearest, ties to
// even, and give one positive quiet NaN for every NaN.
#pragma once

#include "lockstep/packet/operations.hpp"

namespace lockstep::detail {

/// A float that rounds to any shorter format as the double itself would: inexact values are cut
/// towards zero and made odd.
template <class P>
LOCKSTEP_INLINE auto sticky_float(const P& x) {
  if constexpr (FloatPacket<P>) {
    return x;
  } else {
    const auto exact = cast_lanes<double>(x);
    const auto nearest = convert<float>(exact);
    const auto back = convert<double>(nearest);
    const auto bits = to_bits(nearest);
    const auto cut = where(abs(back) > abs(exact), bits - 1, bits);
    return where((back < exact) | (back > exact), cut | 1, bits).template as<float>();
  }
}

struct BrainFormat {
  static constexpr const char* name = "bfloat16";

  template <class Bits>
  static LOCKSTEP_INLINE auto widen(const Bits& bits) {
    return (bits.unsigned_lanes() << 16).template as<float>();
  }

  template <FloatPacket P>
  static LOCKSTEP_INLINE auto narrow(const P& x) {
    const auto bits = to_bits(canonical(x));
    return ((bits + 0x7fff + (bits >> 16 & 1)) >> 16).template as<std::uint16_t>();
  }
};

/// Where an instruction set converts halves itself.
template <class P>
concept ConvertsHalves = requires { &P::Isa::to_halves; };

template <class Isa, class Result, bool Widens, class Source>
LOCKSTEP_INLINE Result convert_halves(const Source& source) {
  if constexpr (!Result::single) {
    return {convert_halves<Isa, typename Result::Low, Widens>(source.low),
            convert_halves<Isa, typename Result::High, Widens>(source.high)};
  } else if constexpr (Widens) {
    return {Isa::from_halves(source.only)};
  } else {
    return {Isa::to_halves(source.only)};
  }
}

struct HalfFormat {
  static constexpr const char* name = "float16";

  template <class Bits>
  static LOCKSTEP_INLINE auto widen(const Bits& bits) {
    using P = typename Bits::template Of<float>;
#if defined(__CUDA_ARCH__)
    float lanes[P::size];
    LOCKSTEP_UNROLL
    for (int lane = 0; lane < P::size; ++lane) {
      asm("cvt.f32.f16 %0, %1;" : "=f"(lanes[lane]) : "h"(bits[lane]));
    }
    return P::load(lanes);
#else
    if constexpr (ConvertsHalves<P>) {
      return P(convert_halves<typename P::Isa, typename P::Storage, true>(bits.registers));
    }
    const auto magnitude = (bits.unsigned_lanes() & 0x7fff) << 13;
    const auto normal =
        magnitude + where(magnitude >= 0x7c00 << 13, decltype(magnitude)(224 << 23), 112 << 23);
    // A subnormal takes the least normal exponent, and then loses the leading 1 that that implies.
    const P value = where(magnitude < 1 << 23, from_bits<P>(magnitude + (113 << 23)) - 0x1p-14F,
                          from_bits<P>(normal));
    return times_sign(value, from_bits<P>(bits.unsigned_lanes() << 16));
#endif
  }

  template <FloatPacket P>
  static LOCKSTEP_INLINE auto narrow(const P& x) {
    using Bits = typename P::template Of<std::uint16_t>;
#if defined(__CUDA_ARCH__)
    std::uint16_t lanes[P::size];
    LOCKSTEP_UNROLL
    for (int lane = 0; lane < P::size; ++lane) {
      asm("cvt.rn.f16.f32 %0, %1;" : "=h"(lanes[lane]) : "f"(x[lane]));
    }
    const Bits rounded = Bits::load(lanes);
#else
    if constexpr (ConvertsHalves<P>) {
      return Bits(
          convert_halves<typename P::Isa, typename Bits::Storage, false>(canonical(x).registers));
    }
    const P magnitude = at_most(abs(x), P(0x1p16F));
    const auto bits = to_bits(magnitude);
    const auto normal = (bits - (112 << 23) + 0xfff + (bits >> 13 & 1)) >> 13;
    // Beside 0.5, floats are as far apart as subnormal halves.
    const auto subnormal = to_bits(magnitude + 0.5F) - (126 << 23);
    const Bits rounded = (where(magnitude < 0x1p-14F, subnormal, normal) | sign_bits(x) >> 16)
                             .template as<std::uint16_t>();
#endif
    return where(isnan(x), Bits(0x7e00), rounded);
  }
};

}  // namespace lockstep::detail

// The moves between lanes that reductions and scans need on the CPU.
#pragma once

#include <utility>

#include "lockstep/packet/operations.hpp"

namespace lockstep::detail {

/// Lane k of the result is lane Pattern::source(k, lanes) of a followed by b.
template <class Pattern, class Register, int... Lane>
LOCKSTEP_HOST_INLINE Register shuffle(const Register& a, const Register& b,
                                      std::integer_sequence<int, Lane...> /*lanes*/) {
  if constexpr (sizeof...(Lane) == 1) {
    return Pattern::source(0, 1) == 0 ? a : b;
  } else {
#if defined(__clang__)
    return Register(
        __builtin_shufflevector(a.raw, b.raw, Pattern::source(Lane, sizeof...(Lane))...));
#else
    // g++ has the builtin above too, but nvcc drops the pack expansion from it.
    using Indices = std::remove_cvref_t<decltype(a.raw < b.raw)>;
    const Indices sources = {Pattern::source(Lane, sizeof...(Lane))...};
    return Register(__builtin_shuffle(a.raw, b.raw, sources));
#endif
  }
}

/// For packets of one register.
template <class Pattern, class P>
LOCKSTEP_HOST_INLINE P shuffle(const P& a, const P& b) {
  return P(typename P::Storage{shuffle<Pattern>(a.registers.only, b.registers.only,
                                                std::make_integer_sequence<int, P::size>{})});
}

template <int Parity>
struct EveryOther {
  static constexpr int source(int lane, int /*lanes*/) { return 2 * lane + Parity; }
};

template <int Distance>
struct Partner {
  static constexpr int source(int lane, int /*lanes*/) { return lane ^ Distance; }
};

struct LastLane {
  static constexpr int source(int /*lane*/, int lanes) { return lanes - 1; }
};

/// In each block of 2 * Half lanes, the last lane of the lower half.
template <int Half>
struct EndOfLowerHalf {
  static constexpr int source(int lane, int /*lanes*/) { return (lane & -2 * Half) + Half - 1; }
};

/// In each block of 2 * Half lanes, the lower half from a and the upper half from b.
template <int Half>
struct UpperHalvesFromSecond {
  static constexpr int source(int lane, int lanes) {
    return (lane & Half) != 0 ? lane + lanes : lane;
  }
};

/// 0, 1, 2 and so on.
template <class P>
LOCKSTEP_HOST_INLINE P lane_numbers() {
  static constexpr ValueOf<P> numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return P::load(numbers);
}

/// A packet of exactly one register.
template <class T, class Isa>
using OneRegister = Packet<T, Isa::template lanes<(sizeof(T) == 8 ? 8 : 4)>, Isa>;

}  // namespace lockstep::detail

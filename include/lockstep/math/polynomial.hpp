// Polynomials with constant coefficients, lowest degree first.
#pragma once

#include "lockstep/packet/operations.hpp"
#include "lockstep/packet/table.hpp"

namespace lockstep::detail::math {

template <class T, int Count>
struct Coefficients {
  using value_type = T;
  static constexpr int count = Count;
  T at[Count];
};

/// A coefficient as an immediate operand.
template <const auto& coefficients, int Index>
inline constexpr auto coefficient = coefficients.at[Index];

/// A coefficient in the form that costs a device least to use.
template <const auto& coefficients, int Index, class T = ValueOf<TypeOf<coefficients>>>
LOCKSTEP_INLINE T operand() {
  constexpr auto bits =
      __builtin_bit_cast(UnsignedOfSize<sizeof(T)>, coefficient<coefficients, Index>);
  return operand_with_bits<T, bits>();
}

/// c[First] + x * (c[First + Step] + x * (...)). A Step of 2 gives the even or the odd part.
template <const auto& coefficients, int First = 0, int Step = 1, RealPacket P>
LOCKSTEP_INLINE P horner(const P& x) {
  P head = operand<coefficients, First>();
  if constexpr (First + Step >= TypeOf<coefficients>::count) {
    return head;
  } else {
    return fma(horner<coefficients, First + Step, Step>(x), x, head);
  }
}

/// The same for a piecewise polynomial, with coefficients in rows First up to End of a table.
template <const auto& table, int First = 0, int End = TypeOf<table>::rows, RealPacket P,
          IntegerPacket Index>
LOCKSTEP_INLINE P horner(const P& x, const Index& interval) {
  if constexpr (First + 1 == End) {
    return lookup<table>(First, interval);
  } else {
    const P tail = horner<table, First + 1, End>(x, interval);
    return fma(tail, x, lookup<table>(First, interval));
  }
}

}  // namespace lockstep::detail::math

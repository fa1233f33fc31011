// The order that argmin and argmax go by, on every device.
#pragma once

#include "lockstep/packet/operations.hpp"

namespace lockstep::detail {

/// The type that a T is ranked in.
template <class T>
using Ranked = std::conditional_t<(sizeof(T) < 4), std::int32_t, T>;

/// Signed integers that are greater for the value that wins. A NaN beats all, and the zeros tie.
template <bool Largest, class P>
LOCKSTEP_INLINE auto rank_for_extreme(const P& value) {
  using Rank = SignedOfSize<sizeof(ValueOf<P>)>;
  using Ranks = typename P::template Of<Rank>;
  const Ranks bits = value.template as<Rank>();
  if constexpr (IntegerPacket<P>) {
    constexpr Rank into_signed_range = std::is_signed_v<ValueOf<P>> ? 0 : lowest<Rank>;
    return bits ^ Ranks(Largest ? into_signed_range : ~into_signed_range);
  } else {
    const Ranks size = bits & Ranks(largest<Rank>);
    const auto loses = Largest ? value < 0 : value > 0;
    return where(value == value, where(loses, -size, size), Ranks(largest<Rank>));
  }
}

}  // namespace lockstep::detail

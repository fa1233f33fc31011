// j0, the Bessel function of the first kind of order 0.
//
// Up to 51 (57 in float), a polynomial about the nearest zero; see pieces.hpp. Its last steps keep
// their rounding errors, since the terms cancel towards the extrema. A power series below the
// table, and a modulus and a phase above it; see hankel.hpp.
//
// Within 1 ULP in float and 2 in double, next to every zero too.
// Worst found: 0.87 at 0x1.72bac2p+5 of all floats, and 1.5 at 0x1.469653f710412p+3.
#pragma once

#include "lockstep/math/special/bessel/fixed_order.hpp"
#include "lockstep/math/special/bessel/j0_tables.hpp"

namespace lockstep::detail::math {

template <RealPacket P>
LOCKSTEP_INLINE P j0(const P& x) {
  using T = ValueOf<P>;
  return bessel::fixed_order<bessel::Kind::first, 0, j0_grid<T>, j0_pieces<T>>(abs(x));
}

}  // namespace lockstep::detail::math

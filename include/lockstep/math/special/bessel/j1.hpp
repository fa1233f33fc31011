// j1, the Bessel function of the first kind of order 1.
//
// The method is that of j0.hpp, with a table up to 52 (55 in float).
//
// Within 1 ULP in float and 2 in double, next to every zero too.
// Worst found: 0.74 at 0x1.018478p+5 of all floats, and 1.6 at 0x1.77f5f569afd53p+3.
#pragma once

#include "lockstep/math/special/bessel/fixed_order.hpp"
#include "lockstep/math/special/bessel/j1_tables.hpp"

namespace lockstep::detail::math {

template <RealPacket P>
LOCKSTEP_INLINE P j1(const P& x) {
  using T = ValueOf<P>;
  return times_sign(bessel::fixed_order<bessel::Kind::first, 1, j1_grid<T>, j1_pieces<T>>(abs(x)),
                    x);
}

}  // namespace lockstep::detail::math

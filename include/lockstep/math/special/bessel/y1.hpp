// y1, the Bessel function of the second kind of order 1.
//
// The method is that of j0.hpp, with a table from 0.028 to 57. Only below it is a logarithm needed.
//
// Within 1 ULP in float and 2 in double, next to every zero too.
// Worst found: 0.65 at 0x1.46b60cp+3 of all floats, and 1.6 at 0x1.46b57e05b473ap+3.
#pragma once

#include "lockstep/math/special/bessel/fixed_order.hpp"
#include "lockstep/math/special/bessel/y1_tables.hpp"

namespace lockstep::detail::math {

template <RealPacket P>
LOCKSTEP_INLINE P y1(const P& x) {
  using T = ValueOf<P>;
  return bessel::fixed_order<bessel::Kind::second, 1, y1_grid<T>, y1_pieces<T>>(x);
}

}  // namespace lockstep::detail::math

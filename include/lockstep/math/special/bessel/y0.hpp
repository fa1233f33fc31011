// y0, the Bessel function of the second kind of order 0.
//
// The method is that of j0.hpp, with a table from 0.022 to 55. Only below it is a logarithm needed.
//
// Within 1 ULP in float and 2 in double, next to every zero too.
// Worst found: 0.64 at 0x1.78e326p+3 of all floats, and 1.6 at 0x1.78b9074706311p+3.
#pragma once

#include "lockstep/math/special/bessel/fixed_order.hpp"
#include "lockstep/math/special/bessel/y0_tables.hpp"

namespace lockstep::detail::math {

template <RealPacket P>
LOCKSTEP_INLINE P y0(const P& x) {
  using T = ValueOf<P>;
  return bessel::fixed_order<bessel::Kind::second, 0, y0_grid<T>, y0_pieces<T>>(x);
}

}  // namespace lockstep::detail::math

// erfc(x) = 1 - erf(x), without a branch.
//
// For x >= 0 it is e^(-x^2) erfcx(x), as in gaussian_tail.hpp, with the polynomials of erfcx.hpp.
// For x < 0 it is 2 - erfc(-x).
//
// Bound: 1 ULP (float), 2 ULP (double). Worst of all floats and of sampled doubles:
//   0.91 at -0x1.271966p-3 (float), 0.88 at 0x1.167abfc4a4ec2p-2 (double)
#pragma once

#include "lockstep/math/special/error/erfcx_tables.hpp"
#include "lockstep/math/special/error/gaussian_tail.hpp"

namespace lockstep::detail::math {

template <RealPacket P>
LOCKSTEP_INLINE P erfc(const P& x) {
  using T = ValueOf<P>;
  const P size = at_most(abs(x), per_precision<T>(10.25F, erfcx_end<double>));
  const P tail = gaussian_tail<erfc_decay<T>, erfcx_table<T>>(size, erfcx_shift<T>);
  return where(x < 0, 2 - tail, tail);
}

}  // namespace lockstep::detail::math

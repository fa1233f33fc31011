// sinh x and cosh x, without a division.
//
// Reduction: |x| = k ln 2 + r. With s and c the sinh and cosh of k ln 2, which are sums of two
// powers of two, sinh |x| = s cosh r + c sinh r and cosh x = c cosh r + s sinh r.
// Approximation: even and odd polynomials in r. The leading terms, s + c r or c + s r, keep their
// rounding error. Near overflow both functions are e^|x| / 2, with the exponent held apart.
//
// Bound: 1 ULP. The largest errors, over all floats and sampled doubles:
//   float  0.76 at sinh(0x1.6e0982p-2)
//   double 0.78 at sinh(0x1.62e42ff03fec4p-2)
//   float  0.73 at cosh(0x1.fe9772p+2)
//   double 0.69 at cosh(0x1.e26e31e499729p+4)
#pragma once

#include "lockstep/math/elementary/exponential/expm1.hpp"
#include "lockstep/math/elementary/exponential/hyperbolic_tables.hpp"

namespace lockstep::detail::math {

/// (e^size + Sign e^-size) / 2, for size from 0 to exp_normal_limit.
template <int Sign, RealPacket P>
LOCKSTEP_INLINE P hyperbolic_in_range(const P& size) {
  using T = ValueOf<P>;
  const auto [exponent, remainder] = reduce_by_ln2(size);
  const P rising = from_bits<P>(to_bits(P(0.5)) + exponent.exponent_field());
  const P falling = from_bits<P>(to_bits(P(0.5)) - exponent.exponent_field());
  // The falling power is either kept whole in both sums, or dropped whole and added at the end.
  const P sum = rising + falling;
  const P kept = sum - rising;
  const P difference = rising - kept;
  const P dropped = Sign > 0 ? falling - kept : kept - falling;
  const P& lead = Sign > 0 ? sum : difference;
  const P& slope = Sign > 0 ? difference : sum;

  const P reduced = rounded(remainder);
  const P square = reduced * reduced;
  const P even = square * horner<cosh_series<T>, 1>(square);
  const P odd = fma(square * reduced, horner<sinh_series<T>, 1>(square), remainder.low);
  const Wide<P> linear = fma_with_error(slope, remainder.high, lead);
  const P small = linear.low + fma(-dropped, reduced, dropped);
  return linear.high + fma(lead, even, fma(slope, odd, small));
}

template <int Sign, RealPacket P>
LOCKSTEP_INLINE P hyperbolic(const P& size) {
  using T = ValueOf<P>;
  P ordinary = hyperbolic_in_range<Sign>(size);
  const auto huge = size > exp_normal_limit<T>;
  if (rarely(huge)) {
    const Scaled<P> exponential = exp_wide(at_most(size, exp_saturation<T>));
    return where(huge, scale(exponential.significand.high, exponential.exponent - 1), ordinary);
  }
  return ordinary;
}

template <RealPacket P>
LOCKSTEP_INLINE P sinh(const P& x) {
  return times_sign(hyperbolic<-1>(abs(x)), x);
}

template <RealPacket P>
LOCKSTEP_INLINE P cosh(const P& x) {
  return hyperbolic<1>(abs(x));
}

}  // namespace lockstep::detail::math

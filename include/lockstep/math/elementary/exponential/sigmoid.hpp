// The logistic function, 1 / (1 + e^-x).
//
// The exponential, the sum and the quotient are all in two parts, so that only the last step
// rounds. Far to the left, where e^-x would overflow, the result is e^x.
//
// Bound: 1 ULP. The largest errors, over all floats and sampled doubles:
//   float  0.76 at sigmoid(-0x1.5edcc4p+6)
//   double 0.74 at sigmoid(-0x1.626ca57097fe1p+9)
#pragma once

#include "lockstep/math/elementary/exponential/exp_wide.hpp"

namespace lockstep::detail::math {

template <RealPacket P>
LOCKSTEP_INLINE P sigmoid(const P& x) {
  constexpr ValueOf<P> limit = 64;
  const auto [significand, exponent] = exp_wide(at_least(-x, -limit));
  const P power = power_of_two<P>(exponent);
  const Wide<P> sum = two_sum(significand.high * power, P(1));
  const P quotient = 1 / sum.high;
  const P residual =
      fma(-quotient, fma(significand.low, power, sum.low), fma(-quotient, sum.high, 1));
  P ordinary = fma(quotient, residual, quotient);
  if (rarely(x < -limit)) {
    return where(x < -limit, exp_rounded(Wide<P>{x, 0}), ordinary);
  }
  return ordinary;
}

}  // namespace lockstep::detail::math

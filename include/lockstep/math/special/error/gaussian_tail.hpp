// Functions that decay like a Gaussian, as e^(-c x^2) F(x), where F varies slowly and comes from a
// table. The two factors do not wait for each other.
//
// An absolute error in the exponent, which reaches -745, is a relative error in the result, so the
// square is kept exact. Both factors are in two parts, and only their product rounds at full size.
#pragma once

#include "lockstep/math/elementary/exponential/exp_wide.hpp"
#include "lockstep/math/piecewise.hpp"

namespace lockstep::detail::math {

/// e^(scaled_x * x) F(x), where scaled_x is -c x exactly. The caller clamps x to a point just past
/// the one where the result rounds to 0.
template <const auto& table, RealPacket P>
LOCKSTEP_INLINE P gaussian_tail(const P& x, const P& scaled_x, ValueOf<P> shift) {
  const auto [decay, exponent] = exp_wide(two_product(scaled_x, x));
  const auto [head, rest] = evaluate_widening<table>(x, shift);
  const P product = fma(decay.high, head, fma(decay.high, rest, decay.low * head));
  // The first scaling leaves a normal number, so a subnormal result is rounded by the second alone.
  return product * power_of_two<P>(exponent + 100) * 0x1p-100;
}

}  // namespace lockstep::detail::math

// Functions that decay like a Gaussian, as e^(-c x^2) F(x), where F varies slowly and comes from a
// table. The two factors do not wait for each other.
//
// An absolute error in the exponent, which reaches -745, is a relative error in the result, so the
// square is never rounded: it is reduced inside an fma, by an exact multiple of a short step.
#pragma once

#include "lockstep/math/elementary/exponential/exp_product.hpp"
#include "lockstep/math/special/error/gaussian_tables.hpp"

namespace lockstep::detail::math {

/// Steps for each unit of x^2, which are negative, and the length of a step in two parts.
template <const auto& decay, class T = ValueOf<TypeOf<decay>>>
inline constexpr Coefficients<T, 3> gaussian_steps = [] {
  constexpr T rate = -coefficient<decay, 1> * exp_step_count<T>;
  return Coefficients<T, 3>{{-rate * coefficient<log2_e_parts<T>, 0>,
                             coefficient<ln2_short_parts<T>, 0> / rate,
                             coefficient<ln2_short_parts<T>, 1> / rate}};
}();

/// e^(-c x^2) F(x), where `decay` is the series of e^(-c r). The caller clamps x to a point just
/// past the one where the result rounds to 0.
template <const auto& decay, const auto& table, RealPacket P>
LOCKSTEP_INLINE P gaussian_tail(const P& x, ValueOf<P> shift) {
  const ShiftedInteger<P> steps{
      fma(x * operand<gaussian_steps<decay>, 0>(), x, integer_shifter<ValueOf<P>>)};
  const P rough = fma(x, x, steps.real() * operand<gaussian_steps<decay>, 1>());
  const P reduced = fma(steps.real(), operand<gaussian_steps<decay>, 2>(), rough);
  // The raised product is normal, so a subnormal result is rounded by the last factor alone.
  return times_stepped_exp<decay, 100>(evaluate_widening<table>(x, shift), steps, reduced) *
         0x1p-100;
}

}  // namespace lockstep::detail::math

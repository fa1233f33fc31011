// Orders 0 and 1 above 50, as a modulus times the sine of a phase.
//
// The phase is x - pi/4 + shift(x), give or take right angles, and the shift and the modulus are
// series in 1 / x^2. The phase is good to 2^-72. Within 2^-15 of a zero that is too little for a
// double, so there x is reduced in integers and the shift is summed in two parts, to 2^-102 of it.
#pragma once

#include "lockstep/math/elementary/trigonometric/sin_cos_core.hpp"
#include "lockstep/math/special/bessel/hankel_tables.hpp"
#include "lockstep/math/special/bessel/origin_tables.hpp"

namespace lockstep::detail::math::bessel {

/// J or Y. Each value is the number of right angles by which the phase leads that of Y.
enum class Kind { first = 1, second = 0 };

/// Whether the error must be small beside the value, next to its zeros, or beside the amplitude.
enum class Beside { value, amplitude };

template <DoublePacket P>
LOCKSTEP_INLINE Wide<P> two_over_pi() {
  return {coefficient<two_over_pi_parts, 0>, coefficient<two_over_pi_parts, 1>};
}

/// x - pi/4 + shift, for a finite x above 1 and a shift below 2^32.
template <DoublePacket P>
LOCKSTEP_INLINE Angle<P> phase_of_any(const P& x, const Wide<P>& shift) {
  const Angle<P> unshifted = reduce_in_integers(x, 1);
  const Wide<P> sum = unshifted.remainder + shift;
  const Angle<P> angle = reduce_moderate_angle(sum.high);
  return {unshifted.quadrant + angle.quadrant,
          two_sum(angle.remainder.high, angle.remainder.low + sum.low)};
}

/// The same for a moderate x and a small shift.
template <DoublePacket P>
LOCKSTEP_INLINE Angle<P> phase_of_moderate(const P& x, const Wide<P>& shift) {
  const P shifted =
      fma(x + shift.high, quadrants_per_radian<double>, -0.5) + integer_shifter<double>;
  const P count = (integer_shifter<double> - shifted) - 0.5;
  const Wide<P> unit = half_pi<P>();
  const Wide<P> sum = two_sum(fma(count, unit.high, x), shift.high);
  return {to_bits(shifted), fast_two_sum(sum.high, fma(count, unit.low, shift.low) + sum.low)};
}

template <int Order, DoublePacket P>
LOCKSTEP_INLINE Wide<P> precise_shift(const Wide<P>& reciprocal) {
  const auto& rows = resident<hankel_precise_shift>().at;
  const Wide<P> square = normalized(reciprocal * reciprocal);
  Wide<P> sum = {0, 0};
  for (int term = hankel_precise_terms - 1; term >= 0; --term) {
    sum = sum * square + Wide<P>{rows[2 * Order][term], rows[2 * Order + 1][term]};
  }
  return sum * reciprocal;
}

/// What both orders need of their argument.
template <DoublePacket P>
struct LargeArgument {
  P x;
  Wide<P> reciprocal;
  Wide<P> envelope;  // sqrt(2 / (pi x))
};

template <DoublePacket P>
LOCKSTEP_INLINE LargeArgument<P> large_argument(const P& x) {
  const P reciprocal = 1 / x;
  const Wide<P> scale = two_over_pi<P>();
  const P root = sqrt(reciprocal * scale.high);
  const Wide<P> product = two_product(x, root);
  const P residual = fma(-product.low, root, fma(-product.high, root, scale.high)) + scale.low;
  return {x,
          {reciprocal, fma(-x, reciprocal, 1) * reciprocal},
          {root, root * (residual * half_pi<P>(0.5).high)}};
}

/// NaN at infinity.
template <Kind Which, int Order, Beside Measure, DoublePacket P>
LOCKSTEP_INLINE P hankel(const LargeArgument<P>& argument) {
  const auto& [x, reciprocal, envelope] = argument;
  const P square = reciprocal.high * reciprocal.high;
  Wide<P> shift = reciprocal * P(coefficient<hankel_shift, Order>);
  shift.low = fma(reciprocal.high * square, horner<hankel_shift, 2 + Order, 2>(square), shift.low);
  shift = normalized(shift);

  Angle<P> phase = phase_of_moderate(x, shift);
  auto delicate = x > largest_moderate_angle<double>;
  if constexpr (Measure == Beside::value) {
    const auto near_zero = (abs(phase.remainder.high) < 0x1p-15) & !delicate;
    if (rarely(near_zero)) {
      shift = where(near_zero, precise_shift<Order>(reciprocal), shift);
      delicate = delicate | near_zero;
    }
  }
  if (rarely(delicate)) {
    phase = where(delicate, phase_of_any(x, shift), phase);
  }
  phase.quadrant += static_cast<int>(Which) - Order;

  const P excess = square * horner<hankel_modulus, 2 + Order, 2>(square);
  const Wide<P> modulus = fast_two_sum(envelope.high, fma(envelope.high, excess, envelope.low));
  return rounded(modulus * wide_sine(phase));
}

}  // namespace lockstep::detail::math::bessel

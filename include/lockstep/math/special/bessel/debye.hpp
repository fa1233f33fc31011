// Debye's expansion, for a large order n and an x away from the turning point x = n.
//
// With R = sqrt|n^2 - x^2| and the arc A = acosh(n / x) or acos(n / x), the functions grow or decay
// as exp(nA - R) below the turning point, and have the phase R - nA - pi/4 above it. Both are of
// the size of n, so they are computed in two parts. The series enters through its logarithm, whose
// even terms adjust the amplitude and whose odd terms adjust the exponent or the phase.
#pragma once

#include "lockstep/math/elementary/exponential/exp_wide.hpp"
#include "lockstep/math/special/bessel/debye_tables.hpp"
#include "lockstep/math/special/bessel/hankel.hpp"

namespace lockstep::detail::math::bessel {

/// For a positive, normalized x.
template <DoublePacket P>
LOCKSTEP_INLINE Wide<P> wide_root(const Wide<P>& x) {
  const P root = sqrt(x.high);
  return {root, (fma(-root, root, x.high) + x.low) / (root + root)};
}

/// The right triangle with the sides n, x and R.
template <DoublePacket P>
struct Triangle {
  P x;                // held within the range where its size matters
  P signed_square;    // n^2 - x^2
  Wide<P> root;       // R
  Wide<P> order_arc;  // nA
};

template <DoublePacket P>
LOCKSTEP_INLINE Triangle<P> triangle_of(const P& order, const P& argument) {
  const P x = at_most(at_least(argument, order * 0x1p-11), P(0x1p200));
  Wide<P> side = two_sum(order, x);
  const Wide<P> square = normalized(two_sum(order, -x) * side);
  const Wide<P> root = wide_root(where(x < order, square, -square));
  // R / side is the tangent of half the arc, and each step halves the arc again.
  constexpr int halvings = 6;
  LOCKSTEP_NO_UNROLL
  for (int step = 0; step < halvings; ++step) {
    side = normalized(side + wide_root(normalized(side * side - square)));
  }
  Wide<P> arc = root / side;
  const P power = square.high / (side.high * side.high);
  arc.low = fma(arc.high * power, horner<debye_arc>(power), arc.low);
  return {x, square.high, root, normalized(arc) * (order * (2 << halvings))};
}

/// nA - R, which says how far away the turning point is. NaN at that point.
template <DoublePacket P>
LOCKSTEP_INLINE Wide<P> debye_exponent(const Triangle<P>& triangle) {
  const Wide<P> difference = triangle.order_arc - triangle.root;
  return two_sum(difference.high, difference.low);
}

template <DoublePacket P>
struct DebyeSeries {
  P even;
  P odd;
};

template <DoublePacket P>
LOCKSTEP_INLINE DebyeSeries<P> debye_series(const P& order, const Triangle<P>& triangle) {
  const P reciprocal = 1 / triangle.signed_square;
  const P p_squared = order * order * reciprocal;
  // The two sums change places at each term, and the last term is odd.
  P latest = 0;
  P other = 0;
  LOCKSTEP_NO_UNROLL
  for (int term = TypeOf<debye_terms>::rows; term > 0; --term) {
    P polynomial = 0;
    LOCKSTEP_NO_UNROLL
    for (int power = term; power >= 0; --power) {
      polynomial = fma(polynomial, p_squared, resident<debye_terms>().at[term - 1][power]);
    }
    const P sum = fma(other, reciprocal, polynomial);
    other = latest;
    latest = sum;
  }
  return {other * reciprocal, latest / triangle.root.high};
}

/// Where the exponent is at least 40 in size.
template <Kind Which, DoublePacket P>
LOCKSTEP_INLINE P debye(const P& order, const P& x, const Triangle<P>& triangle) {
  constexpr bool first = Which == Kind::first;
  const auto oscillates = x > order;
  const auto [even, odd] = debye_series(order, triangle);
  const P width = sqrt(where(x > triangle.x, x, triangle.root.high));
  P factor = sqrt(two_over_pi<P>().high) / width;

  // R - x is -n^2 / (x + R), and x itself is reduced apart.
  const Wide<P> lag = two_product(order, order) / normalized(triangle.root + triangle.x);
  const Angle<P> phase = phase_of_any(x, -(lag + triangle.order_arc + odd));
  const P wave = sine(first ? plus_right_angle(phase) : phase);
  factor *= where(oscillates, wave, P(first ? 0.5 : -1));

  Wide<P> exponent = debye_exponent(triangle);
  exponent = where(exponent.high < 800, exponent + -odd, Wide<P>{800, 0});
  exponent = where(oscillates, Wide<P>{0, 0}, first ? -exponent : exponent) + even;
  const Scaled<P> growth = exp_wide(two_sum(exponent.high, exponent.low));
  return scale(factor * growth.significand.high, growth.exponent);
}

}  // namespace lockstep::detail::math::bessel

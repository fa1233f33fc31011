// A large order n and an x near the turning point x = n, where Debye's series diverges.
//
// A change of variable a = (16 n^2)^(1/3) Z(u), with u = (n - x) / (n + x), turns Bessel's equation
// into Airy's (Cherry's form of the uniform expansion). Z is a double series in u and 1 / n^2. Then
// J = w Ai(a) and Y = -w Bi(a), where w^2 = 4 / ((1 - u^2) da/du), and tables give Ai and Bi. They
// magnify the relative error of a by up to 64, so a is computed in two parts.
#pragma once

#include "lockstep/math/elementary/algebraic/cbrt.hpp"
#include "lockstep/math/special/bessel/hankel.hpp"
#include "lockstep/math/special/bessel/turning_point_tables.hpp"

namespace lockstep::detail::math::bessel {

/// (16 n^2)^(1/3).
template <DoublePacket P>
LOCKSTEP_INLINE Wide<P> turning_scale(const P& order) {
  const Wide<P> cube = two_product(order, order * 16);
  const P root = cbrt_of_ordinary(cube.high);
  const Wide<P> square = two_product(root, root);
  return {root, rounded(cube - square * root) / (3 * square.high)};
}

/// The coefficient of u^power in Z, less the term u itself.
template <DoublePacket P>
LOCKSTEP_INLINE P turning_coefficient(int power, const P& inverse_square) {
  const auto& rows = resident<turning_map>().at;
  P sum = 0;
  for (int row = TypeOf<turning_map>::rows - 1; row >= 0; --row) {
    sum = fma(sum, inverse_square, rows[row][power]);
  }
  return sum;
}

/// Ai or Bi between -16 and 16.
template <const auto& pieces, DoublePacket P>
LOCKSTEP_INLINE P airy(const Wide<P>& a) {
  // From 32 to 64, the first five fraction bits count units.
  const auto column = to_bits(a.high + 48) >> (fraction_bits<double> - 5);
  return horner<pieces, 1>((a.high - lookup<pieces>(0, column)) + a.low, column);
}

/// Where Debye's exponent is below 40 in size.
template <Kind Which, DoublePacket P>
LOCKSTEP_INLINE P near_turning_point(const P& order, const P& x) {
  const Wide<P> u = two_sum(order, -x) / two_sum(order, x);
  const P inverse_square = 1 / (order * order);
  P excess = 0;
  P excess_slope = 0;
  LOCKSTEP_NO_UNROLL
  for (int power = turning_map_terms - 1; power >= 0; --power) {
    excess_slope = fma(excess_slope, u.high, excess);
    excess = fma(excess, u.high, turning_coefficient(power, inverse_square));
  }
  const P slope = 1 + excess_slope;
  const Wide<P> scale = turning_scale(order);
  const Wide<P> a = scale * (Wide<P>{u.high, u.low * slope} + excess);
  const P weight = 2 / sqrt(scale.high * slope * fma(-u.high, u.high, 1));
  if constexpr (Which == Kind::first) {
    return weight * airy<airy_ai_pieces>(a);
  } else {
    return -weight * airy<airy_bi_pieces>(a);
  }
}

}  // namespace lockstep::detail::math::bessel

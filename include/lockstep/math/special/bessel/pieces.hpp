// Piecewise polynomials for moderate arguments.
//
// A grid has 16 columns about pi wide. Below its knee, a grid of 32 columns has 16 more, half an
// octave each, which shrink towards the singularity of Y at the origin.
#pragma once

#include "lockstep/math/polynomial.hpp"
#include "lockstep/math/wide.hpp"

namespace lockstep::detail::math::bessel {

enum GridField { grid_start, grid_end, grid_knee, grid_slope, grid_offset, grid_octave_scale };

template <const auto& grid, RealPacket P>
LOCKSTEP_INLINE typename P::Mask on_grid(const P& x) {
  return (x >= coefficient<grid, grid_start>)&(x <= coefficient<grid, grid_end>);
}

template <const auto& grid, const auto& pieces, RealPacket P>
LOCKSTEP_INLINE typename P::Unsigned column_of(const P& x) {
  constexpr int point = fraction_bits<ValueOf<P>>;
  // The knee maps to 48, so the first five fraction bits count columns.
  const P position = fma(x, coefficient<grid, grid_slope>, coefficient<grid, grid_offset>);
  const auto even = to_bits(position) >> (point - 5);
  if constexpr (TypeOf<pieces>::width == 16) {
    return even;
  } else {
    // The knee maps to 512, whose exponent field ends in 1000: column 16 again.
    const auto half_octave = to_bits(x * coefficient<grid, grid_octave_scale>) >> (point - 1);
    return where(x < coefficient<grid, grid_knee>, half_octave, even);
  }
}

/// a * b + c with its error, whichever term is larger: two_sum with the product's error folded in.
template <RealPacket P>
LOCKSTEP_INLINE Wide<P> product_plus(const P& a, const P& b, const P& c) {
  const P product = a * b;
  const P sum = product + c;
  const P from_c = sum - product;
  return {sum, fma(a, b, from_c - sum) + (c - from_c)};
}

/// constant + offset * rest: a step of Horner's rule that keeps its rounding error. The constant
/// is the larger term, or else a multiple of the other's last place.
template <RealPacket P>
LOCKSTEP_INLINE Wide<P> horner_step(const P& constant, const P& offset, const P& rest) {
  const P sum = constant + offset * rest;
  return {sum, fma(offset, rest, constant - sum)};
}

template <RealPacket P>
LOCKSTEP_INLINE Wide<P> horner_step(const P& constant, const P& offset, const Wide<P>& rest) {
  const Wide<P> sum = horner_step(constant, offset, rest.high);
  return {sum.high, fma(offset, rest.low, sum.low)};
}

/// The function that `pieces` holds, with a small relative error. A column's centre is the number
/// nearest its zero or, if it has none, one where the value needs no low part. So the offset is
/// exact, and nothing cancels but the value at the centre.
template <const auto& grid, const auto& pieces, RealPacket P>
LOCKSTEP_INLINE P piecewise_value(const P& x) {
  enum Row { centre, value, slope_low, slope, quadratic, cubic, quartic };
  const auto column = column_of<grid, pieces>(x);
  const P offset = x - lookup<pieces>(centre, column);
  if constexpr (FloatPacket<P>) {
    const P tail = horner<pieces, quartic>(offset, column);
    Wide<P> sum = horner_step(lookup<pieces>(cubic, column), offset, tail);
    sum = horner_step(lookup<pieces>(quadratic, column), offset, sum);
    sum = horner_step(lookup<pieces>(slope, column), offset, sum);
    sum.low += lookup<pieces>(slope_low, column);
    const Wide<P> total = product_plus(offset, sum.high, lookup<pieces>(value, column));
    return total.high + fma(offset, sum.low, total.low);
  } else {
    const P tail = horner<pieces, quadratic>(offset, column);
    const Wide<P> sum = horner_step(lookup<pieces>(slope, column), offset, tail);
    const P low = sum.low + lookup<pieces>(slope_low, column);
    return fma(offset, sum.high, fma(offset, low, lookup<pieces>(value, column)));
  }
}

/// A function of order 0 and its companion of order 1.
template <DoublePacket P>
struct FirstOrders {
  P zero;
  P one;
};

template <DoublePacket P>
LOCKSTEP_INLINE FirstOrders<P> choose(const typename P::Mask& mask, const FirstOrders<P>& a,
                                      const FirstOrders<P>& b) {
  return {where(mask, a.zero, b.zero), where(mask, a.one, b.one)};
}

/// Both orders from one table, since order 1 is minus the derivative of order 0. The errors are
/// small beside the amplitude. Row 0 holds the centres, and the rest the coefficients.
template <const auto& grid, const auto& pieces, DoublePacket P>
LOCKSTEP_INLINE FirstOrders<P> piecewise_first_orders(const P& x) {
  constexpr int last = TypeOf<pieces>::rows - 1;
  const auto column = column_of<grid, pieces>(x);
  const P offset = x - lookup<pieces>(0, column);
  P derivative = lookup<pieces>(last, column);
  P value = fma(derivative, offset, lookup<pieces>(last - 1, column));
  LOCKSTEP_UNROLL
  for (int row = last - 2; row > 0; --row) {
    derivative = fma(derivative, offset, value);
    value = fma(value, offset, lookup<pieces>(row, column));
  }
  return {value, -derivative};
}

}  // namespace lockstep::detail::math::bessel

// The size of the x that leaves a probability q in one tail of a Gaussian: the common part of
// erfinv, erfcinv and normcdfinv.
//
// The function is singular at q = 0, so its intervals shrink towards it, two in each binade of q.
// One row of them reaches 2^-15 (float) or 2^-7 (double) of the way there, so a typical argument
// needs one polynomial, of degree 6 or 14, and no logarithm, root or division. On the intervals
// next to the zero, the table holds the function over the distance to that zero, which is exact.
// Smaller q take a second table of the same kind, in -log q, with the logarithm in two parts.
#pragma once

#include "lockstep/math/elementary/exponential/log_wide.hpp"
#include "lockstep/math/piecewise.hpp"

namespace lockstep::detail::math {

template <RealPacket P>
LOCKSTEP_INLINE CentredInterval<P> quantile_interval(const P& x) {
  return logarithmic_interval<1>(x);
}

/// Infinite at 0, and NaN below it.
template <const auto& tail_table, RealPacket P>
LOCKSTEP_INLINE P tail_quantile(const P& probability) {
  using T = ValueOf<P>;
  const Wide<P> depth = -log_unrounded(reduce_log<P>(normalized_bits(probability)));
  const auto [index, centre] = quantile_interval(rounded(depth));
  const auto [head, rest] = evaluate_piece<tail_table>(index, (depth.high - centre) + depth.low);
  const P limit = where(probability == 0, P(infinity<T>), P(quiet_nan<T>));
  return where(probability > 0, head + rest, limit);
}

/// The quantile with the sign of `distance`, which is how far the argument lies from the zero, at
/// a probability of `root`. `offset` is the probability less the centre of its interval.
template <const auto& table, const auto& tail_table, RealPacket P>
LOCKSTEP_INLINE P quantile(const P& probability, const P& offset, const P& distance,
                           ValueOf<P> root) {
  using T = ValueOf<P>;
  // Edges of intervals: below the second from the zero, and below the last in a row.
  const T central_start = root * T{0.625F};
  const T tail_end = central_start / (1 << (TypeOf<table>::width / 2 - 1));

  const auto [head, rest] = evaluate_piece<table>(quantile_interval(probability).index, offset);
  const P factor = where(probability >= central_start, abs(distance), P(1));
  P size = fma(factor, head, factor * rest);
  const auto in_tail = !(probability >= tail_end);
  if (rarely(in_tail)) {
    size = where(in_tail, tail_quantile<tail_table>(probability), size);
  }
  return times_sign(size, distance);
}

}  // namespace lockstep::detail::math

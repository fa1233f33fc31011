// atan.
//
// atan x = atan c + atan t, where t = (x - c) / (1 + x c) and c is the nearest of 16 anchors. Each
// anchor is chosen so that its arctangent needs no low part. Then |t| < 0.1, and a short odd series
// serves. The roundings in t are harmless: it is exact where c is 0, and elsewhere a small part of
// the result.
//
// Within 1 ULP. The worst errors found:
//   float 0.89 at 0x1.21361ap-4, double 0.87 at 0x1.b000267c1b6fbp-3
#pragma once

#include "lockstep/math/elementary/trigonometric/atan_tables.hpp"
#include "lockstep/packet/operations.hpp"

namespace lockstep::detail::math {

/// Two intervals an octave. Edges at 1.125 times a power of two keep each interval's results from
/// dipping into the binade below, where errors would count double.
template <RealPacket P>
LOCKSTEP_INLINE typename P::Unsigned atan_interval(const P& magnitude) {
  const P position = at_most(at_least(magnitude * (1 / 1.125), P(0x1.8p-5)), P(8));
  return to_bits(position) >> (fraction_bits<ValueOf<P>> - 1);
}

/// The arctangent is anchor_angle + linear + cube * series.
template <RealPacket P>
struct AtanTerms {
  P anchor_angle;
  P linear;
  P cube;
  P series;
};

template <RealPacket P>
LOCKSTEP_INLINE AtanTerms<P> atan_terms(const P& magnitude, const typename P::Unsigned& interval) {
  using T = ValueOf<P>;
  const P anchor = lookup<atan_anchors<T>>(0, interval);
  const P offset = (magnitude - anchor) / fma(magnitude, anchor, 1);
  const P square = offset * offset;
  return {lookup<atan_anchors<T>>(1, interval), offset, offset * square,
          horner<atan_series<T>>(square)};
}

template <RealPacket P>
LOCKSTEP_INLINE P atan(const P& x) {
  const P magnitude = at_most(abs(x), P(0x1p60));
  const AtanTerms<P> terms = atan_terms(magnitude, atan_interval(magnitude));
  return times_sign(terms.anchor_angle + fma(terms.cube, terms.series, terms.linear), x);
}

}  // namespace lockstep::detail::math

// Three times the working precision, as the unevaluated sum of three packets. The error of an
// operation is tiny beside its operands, but not beside a result that cancels.
#pragma once

#include "lockstep/math/polynomial.hpp"
#include "lockstep/math/wide.hpp"

namespace lockstep::detail::math {

template <RealPacket P>
struct Triple {
  P high;
  P middle;
  P low;
};

template <RealPacket P>
LOCKSTEP_INLINE Triple<P> to_triple(const Wide<P>& x) {
  return {x.high, x.low, 0};
}

template <RealPacket P>
LOCKSTEP_INLINE Triple<P> to_triple(const P& x) {
  return {x, 0, 0};
}

template <RealPacket P>
LOCKSTEP_INLINE P rounded(const Triple<P>& x) {
  return rounded(two_sum(x.high, x.middle) + x.low);
}

template <RealPacket P>
LOCKSTEP_INLINE Triple<P> operator+(const Triple<P>& a, const Triple<P>& b) {
  const Wide<P> highs = two_sum(a.high, b.high);
  const Wide<P> middles = two_sum(a.middle, b.middle) + highs.low;
  return {highs.high, middles.high, middles.low + (a.low + b.low)};
}

template <RealPacket P>
LOCKSTEP_INLINE Triple<P> operator-(const Triple<P>& a, const Triple<P>& b) {
  return a + Triple<P>{-b.high, -b.middle, -b.low};
}

template <RealPacket P>
LOCKSTEP_INLINE Triple<P> operator*(const Triple<P>& a, const Triple<P>& b) {
  const Wide<P> leading = two_product(a.high, b.high);
  const Wide<P> cross = two_product(a.high, b.middle) + two_product(a.middle, b.high) + leading.low;
  const P low = fma(a.high, b.low, fma(a.middle, b.middle, fma(a.low, b.high, cross.low)));
  return {leading.high, cross.high, low};
}

/// Long division. The high part of the divisor must be nearly all of it.
template <RealPacket P>
LOCKSTEP_INLINE Triple<P> operator/(const Triple<P>& a, const Triple<P>& b) {
  const P reciprocal = 1 / b.high;
  const P high = a.high * reciprocal;
  const Triple<P> remainder = a - b * to_triple(high);
  const P middle = rounded(remainder) * reciprocal;
  return {high, middle, rounded(remainder - b * to_triple(middle)) * reciprocal};
}

template <RealPacket P>
LOCKSTEP_INLINE Triple<P> where(const typename P::Mask& mask, const Triple<P>& a,
                                const Triple<P>& b) {
  return {where(mask, a.high, b.high), where(mask, a.middle, b.middle), where(mask, a.low, b.low)};
}

/// One of a list of constants, each stored as its three parts.
template <const auto& parts, RealPacket P>
LOCKSTEP_INLINE Triple<P> triple_at(int index) {
  const auto* first = resident<parts>().at + 3 * index;
  return {first[0], first[1], first[2]};
}

template <const auto& parts, RealPacket P>
LOCKSTEP_INLINE Triple<P> triple_horner(const Triple<P>& x) {
  Triple<P> sum{0, 0, 0};
  for (int degree = TypeOf<parts>::count / 3 - 1; degree >= 0; --degree) {
    sum = sum * x + triple_at<parts, P>(degree);
  }
  return sum;
}

}  // namespace lockstep::detail::math

// Twice the working precision, as the unevaluated sum of two packets. Nothing here survives
// overflow, and the low part loses bits once it is subnormal.
#pragma once

#include "lockstep/packet/operations.hpp"

namespace lockstep::detail::math {

template <RealPacket P>
struct Wide {
  P high;
  P low;
};

/// a + b exactly.
template <RealPacket P>
LOCKSTEP_INLINE Wide<P> two_sum(const P& a, const P& b) {
  const P sum = a + b;
  const P from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

/// large + small exactly, where `large` is zero or has an exponent at least that of `small`.
template <RealPacket P>
LOCKSTEP_INLINE Wide<P> fast_two_sum(const P& large, const P& small) {
  const P sum = large + small;
  return {sum, small - (sum - large)};
}

/// a * b exactly.
template <RealPacket P>
LOCKSTEP_INLINE Wide<P> two_product(const P& a, const P& b) {
  const P product = a * b;
  return {product, fma(a, b, -product)};
}

/// a * b + c and its rounding error, where c minus the result needs no rounding.
template <RealPacket P>
LOCKSTEP_INLINE Wide<P> fma_with_error(const P& a, const P& b, const P& c) {
  const P sum = fma(a, b, c);
  return {sum, fma(a, b, c - sum)};
}

template <RealPacket P>
LOCKSTEP_INLINE Wide<P> normalized(const Wide<P>& x) {
  return fast_two_sum(x.high, x.low);
}

template <RealPacket P>
LOCKSTEP_INLINE P rounded(const Wide<P>& x) {
  return x.high + x.low;
}

// The operators leave their results unnormalized: the low part may exceed half an ULP of the high.
template <RealPacket P>
LOCKSTEP_INLINE Wide<P> operator-(const Wide<P>& x) {
  return {-x.high, -x.low};
}

template <RealPacket P>
LOCKSTEP_INLINE Wide<P> operator+(const Wide<P>& a, const P& b) {
  const Wide<P> sum = two_sum(a.high, b);
  return {sum.high, sum.low + a.low};
}

template <RealPacket P>
LOCKSTEP_INLINE Wide<P> operator+(const Wide<P>& a, const Wide<P>& b) {
  const Wide<P> sum = two_sum(a.high, b.high);
  return {sum.high, sum.low + (a.low + b.low)};
}

template <RealPacket P>
LOCKSTEP_INLINE Wide<P> operator-(const Wide<P>& a, const Wide<P>& b) {
  return a + -b;
}

template <RealPacket P>
LOCKSTEP_INLINE Wide<P> operator*(const Wide<P>& a, const P& b) {
  const Wide<P> product = two_product(a.high, b);
  return {product.high, fma(a.low, b, product.low)};
}

template <RealPacket P>
LOCKSTEP_INLINE Wide<P> operator*(const Wide<P>& a, const Wide<P>& b) {
  const Wide<P> product = two_product(a.high, b.high);
  return {product.high, fma(a.high, b.low, fma(a.low, b.high, product.low))};
}

/// The divisor must be normalized.
template <RealPacket P>
LOCKSTEP_INLINE Wide<P> operator/(const Wide<P>& a, const Wide<P>& b) {
  const P reciprocal = 1 / b.high;
  const P quotient = a.high * reciprocal;
  const P remainder = fma(-quotient, b.low, fma(-quotient, b.high, a.high) + a.low);
  return {quotient, remainder * reciprocal};
}

template <RealPacket P>
LOCKSTEP_INLINE Wide<P> where(const typename P::Mask& mask, const Wide<P>& a, const Wide<P>& b) {
  return {where(mask, a.high, b.high), where(mask, a.low, b.low)};
}

}  // namespace lockstep::detail::math

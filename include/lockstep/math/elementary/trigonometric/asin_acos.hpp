// asin and acos.
//
// Up to 1/2, asin is an odd minimax series. Beyond, acos x = 2 asin s with s = sqrt((1 - x) / 2),
// and the same series serves. The root's rounding error would cost half an ULP and more, so it is
// added back, and multiples of pi/2 are added in two parts.
//
// Within 1 ULP. The worst errors found:
//   asin: float 0.72 at 0x1.0f0062p-1, double 0.75 at 0x1.000ae4f7f2b1ap-1
//   acos: float 0.69 at 0x1.164fa2p-1, double 0.69 at 0x1.1e7f4a3a96b58p-1
#pragma once

#include "lockstep/math/elementary/trigonometric/angle.hpp"
#include "lockstep/math/elementary/trigonometric/asin_tables.hpp"
#include "lockstep/math/rough.hpp"

namespace lockstep::detail::math {

/// asin(magnitude) in the `central` lanes, and acos(magnitude) in the others.
template <RealPacket P>
LOCKSTEP_INLINE Wide<P> nearer_inverse(const P& magnitude, const typename P::Mask& central) {
  // The chord is 2 s.
  const P chord_square = fma(magnitude, -2, 2);
  const P chord = sqrt(chord_square);
  const P chord_low = fma(-chord, chord, chord_square) * rough_reciprocal<-1>(chord);
  const P square = where(central, magnitude * magnitude, fma(magnitude, -0.5, 0.5));
  const P linear = where(central, magnitude, chord);
  const P series = horner<asin_series<ValueOf<P>>>(square);
  return {linear, fma(linear * square, series, where(central, P(0), chord_low))};
}

template <RealPacket P>
LOCKSTEP_INLINE P asin(const P& x) {
  const auto central = abs(x) <= 0.5;
  const Wide<P> angle = nearer_inverse(abs(x), central);
  return times_sign(where(central, rounded(angle), add_right_angles(P(1), -angle)), x);
}

template <RealPacket P>
LOCKSTEP_INLINE P acos(const P& x) {
  const auto central = abs(x) <= 0.5;
  const Wide<P> angle = nearer_inverse(abs(x), central);
  const P sign = times_sign(P(1), x);
  const P direction = where(central, -sign, sign);
  return add_right_angles(where(central, P(1), 1 - sign),
                          {angle.high * direction, angle.low * direction});
}

}  // namespace lockstep::detail::math

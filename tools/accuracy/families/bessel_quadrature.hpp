// J and Y of a large order n, as contour integrals of exp(x sinh t - n t) along rays from a saddle.
//
// Arb gives the integrand at the saddle, which holds all of the growth and the phase. What remains
// is a smooth integral of modest size, which the trapezoid rule finds in long double to about
// 2^-60 of the amplitude. So these balls are not enclosures, but at such orders the bound is 2^-45.
#pragma once

#include <complex>
#include <numbers>

#include "accuracy/ball.hpp"

namespace lockstep::tools {

using LongComplex = std::complex<long double>;

/// sinh(s) - s without cancellation, for |s| up to 2.
inline LongComplex sinh_excess(LongComplex s) {
  LongComplex sum = 0;
  for (int power = 27; power >= 3; power -= 2) {
    sum = (sum + 1.0L) * s * s / static_cast<long double>(power * (power - 1));
  }
  return sum * s;
}

/// The integral of exp(curvature (cosh s - 1) + n (sinh s - s)) from 0, in the direction
/// `half_turns` pi, until the integrand has died away.
inline LongComplex along_ray(LongComplex curvature, long double order, long double half_turns) {
  constexpr long double step = 1.0L / 64;
  const long double width = 1 / std::max(std::sqrt(std::abs(curvature)), std::cbrt(order));
  const LongComplex unit = std::polar(width, half_turns * std::numbers::pi_v<long double>);
  LongComplex sum = 0;
  LongComplex exponent = 0;
  for (int node = -256; exponent.real() > -50; ++node) {
    const long double crowding = std::exp(-node * step);
    const LongComplex s = unit * std::exp(node * step - crowding);
    const LongComplex half_sinh = std::sinh(s / 2.0L);
    exponent = 2.0L * curvature * half_sinh * half_sinh + order * sinh_excess(s);
    sum += std::exp(exponent) * s * (1 + crowding);
  }
  return sum * step / std::numbers::pi_v<long double>;
}

inline Ball ball_of(long double value) {
  const auto high = static_cast<double>(value);
  return Ball(high) + static_cast<double>(value - high);
}

struct BothKinds {
  Ball j;
  Ball y;
};

/// For an order of some hundreds or more, and a positive, finite x.
inline BothKinds bessel_by_quadrature(double order, double x) {
  const long double gap = std::abs(static_cast<long double>(order) - x);
  const long double curvature = std::sqrt(gap * (static_cast<long double>(order) + x));
  const Ball square = (Ball(order) - x) * (Ball(order) + x);
  if (x > order) {
    const Ball phase = call(arb_sqrt, -square) - order * call(arb_acos, Ball(order) / x);
    const LongComplex integral =
        along_ray({0, curvature}, order, 1.0L / 3) - along_ray({0, curvature}, order, 13.0L / 12);
    const Ball real = ball_of(integral.real());
    const Ball imaginary = ball_of(integral.imag());
    const Ball cosine = call(arb_cos, phase);
    const Ball sine = call(arb_sin, phase);
    return {real * sine + imaginary * cosine, imaginary * sine - real * cosine};
  }
  const Ball exponent = order * call(arb_acosh, Ball(order) / x) - call(arb_sqrt, square);
  const LongComplex decaying = along_ray(curvature, order, 3.0L / 8);
  const LongComplex growing =
      along_ray(-curvature, order, 1) - along_ray(-curvature, order, 5.0L / 24);
  return {call(arb_exp, -exponent) * ball_of(decaying.imag()),
          call(arb_exp, exponent) * ball_of(growing.real())};
}

}  // namespace lockstep::tools

// The headline workloads, written as a user first would. The tests, the demo and the benchmarks
// share them.
#pragma once

#include "lockstep/tensor.hpp"

namespace workloads {

namespace ls = lockstep;

/// The 7-point Laplacian, with zeros outside the cube.
template <class Cube>
auto stencil(const Cube& x) {
  const auto padded = ls::pad(x, 1);
  const auto before = ls::range(0, -2);
  const auto here = ls::range(1, -1);
  const auto after = ls::range(2, ls::none);
  return padded(before, here, here) + padded(after, here, here) + padded(here, before, here) +
         padded(here, after, here) + padded(here, here, before) + padded(here, here, after) -
         6 * padded(here, here, here);
}

template <class Cube>
auto padslice(const Cube& x) {
  return ls::tanh(ls::pad(x, 1)(ls::step(2), ls::step(2), ls::step(-1)));
}

/// From uint8 NHWC: crop the centre, mirror, pad by 4, normalise each channel, and turn to NCHW.
template <class Images, class Channels>
auto image(const Images& images, std::int64_t crop, const Channels& mean, const Channels& spread) {
  const std::int64_t margin = (images.shape()[1] - crop) / 2;
  const auto centre = ls::range(margin, margin + crop);
  const auto mirrored = ls::flip(images(ls::whole, centre, centre), 2);
  const auto padded = ls::pad(mirrored, {{0, 0}, {4, 4}, {4, 4}, {0, 0}});
  return ls::transpose((ls::cast<float>(padded) - mean) / spread, {0, 3, 1, 2});
}

template <class Matrix, class Row>
auto gelu(const Matrix& x, const Row& bias) {
  const auto shifted = x + bias;
  return 0.5 * shifted * (1 + ls::erf(shifted * 0.7071067811865476));
}

/// The price of a European call, at a rate of 2% and a volatility of 30%.
template <class Prices>
auto blackscholes(const Prices& spot, const Prices& strike, const Prices& years) {
  constexpr double rate = 0.02;
  constexpr double volatility = 0.3;
  const auto spread = volatility * ls::sqrt(years);
  const auto upper =
      (ls::log(spot / strike) + (rate + volatility * volatility / 2) * years) / spread;
  return spot * ls::normcdf(upper) - strike * ls::exp(-rate * years) * ls::normcdf(upper - spread);
}

template <class Row>
auto airy(const Row& axis) {
  const auto column = axis(ls::whole, ls::newaxis);
  const auto radius = ls::sqrt(column * column + axis * axis);
  return ls::square(2 * ls::j1(radius) / radius);
}

}  // namespace workloads

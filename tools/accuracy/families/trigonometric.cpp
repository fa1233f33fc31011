// Oracles and hard points of the trigonometric functions.
#include <utility>

#include "accuracy/oracle.hpp"

namespace lockstep::tools {
namespace {

template <auto function>
Exact odd_periodic(double x) {
  if (x == 0 || std::isinf(x)) {
    return x == 0 ? x : nan;
  }
  return call(function, x);
}

Exact exact_cos(double x) {
  if (x == 0 || std::isinf(x)) {
    return x == 0 ? 1 : nan;
  }
  return call(arb_cos, x);
}

Exact exact_sinpi(double x) {
  const double part = std::fmod(x, 2);
  if (std::isnan(part) || part == std::trunc(part)) {
    return part * 0;
  }
  if (2 * part == std::trunc(2 * part)) {
    return std::copysign(1, std::remainder(x, 2));
  }
  return call(arb_sin_pi, part);
}

Exact exact_cospi(double x) {
  const double part = std::abs(std::remainder(x, 2));
  if (std::isnan(part) || 2 * part == std::trunc(2 * part)) {
    return 1 - 2 * part;
  }
  return call(arb_cos_pi, part);
}

Exact exact_asin(double x) {
  if (x == 0 || std::abs(x) > 1) {
    return x == 0 ? x : nan;
  }
  return call(arb_asin, x);
}

Exact exact_acos(double x) {
  if (std::abs(x) > 1) {
    return nan;
  }
  return call(arb_acos, x);
}

Exact exact_atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) {
    return nan;
  }
  if (x == 0 || y == 0 || std::isinf(x) || std::isinf(y)) {
    // C Annex F asks for a rounded multiple of pi/4.
    return std::atan2(y, x);
  }
  return call(arb_atan2, y, x);
}

Exact exact_atan(double x) { return exact_atan2(x, 1); }

/// For a random exponent, the significand that comes nearest to a multiple of pi/2: the last
/// denominator that fits, among the convergents of 2^exponent / (pi/2).
Arguments hardest_to_reduce(Random& random) {
  const Format& format = random.format;
  const int top = random.sign() < 0 ? format.digits : format.max_exponent;
  const int exponent = static_cast<int>(random.integer(1, top)) + 1 - format.digits;
  const slong usual_precision = std::exchange(working_precision, 2 * format.max_exponent + 256);
  Ball rest = scaled(2 / pi(), exponent);
  double significand = 0;
  for (double next = 1, last = 0; next < std::ldexp(1, format.digits);) {
    rest = 1 / (rest - call(arb_floor, rest));
    significand = next;
    next = std::fma(call(arb_floor, rest).nearest(), next, std::exchange(last, significand));
  }
  working_precision = usual_precision;
  return {std::ldexp(significand, exponent)};
}

Arguments moderate_ratio(Random& random) {
  const double run = random.binades(random.format.min_exponent() - 8, random.format.max_exponent);
  return {random.sign() * run * random.binades(-6, 4), random.sign() * run};
}

std::vector<double> atan_edges() {
  std::vector<double> edges = {1, 0x1p60};
  for (int octave = -4; octave <= 3; ++octave) {
    edges.push_back(std::ldexp(1.125, octave));
    edges.push_back(std::ldexp(1.125 * 1.5, octave));
  }
  return edges;
}

const std::vector<double> radians = joined({every(M_PI / 4, 0, 100), {0x1p15, 0x1p32}});
const std::vector<Sampler> hard_radians = {hardest_to_reduce, uniform(0, 0x1p15),
                                           uniform(0, 0x1p32)};
const std::vector<double> half_turns = joined(
    {every(0.25, 0, 8), {0x1p-1024, 0x1p-128, 0x1p20, 0x1p22, 0x1p23, 0x1p49, 0x1p51, 0x1p52}});

const Family family = {
    {.name = "sin", .exact = odd_periodic<arb_sin>, .points = radians, .samplers = hard_radians},
    {.name = "cos", .exact = exact_cos, .points = radians, .samplers = hard_radians},
    {.name = "tan", .exact = odd_periodic<arb_tan>, .points = radians, .samplers = hard_radians},
    {.name = "sinpi", .exact = exact_sinpi, .points = half_turns},
    {.name = "cospi", .exact = exact_cospi, .points = half_turns},
    {.name = "asin", .exact = exact_asin, .points = {0.5, 1}},
    {.name = "acos", .exact = exact_acos, .points = {0.5, 1}},
    {.name = "atan", .exact = exact_atan, .points = atan_edges(), .samplers = {uniform(0, 1)}},
    {.name = "atan2",
     .exact = exact_atan2,
     .points = {0x1p-30, 0x1p30},
     .samplers = {moderate_ratio}},
};

}  // namespace
}  // namespace lockstep::tools

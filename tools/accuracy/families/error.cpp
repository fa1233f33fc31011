// Oracles and hard points of the error functions.
#include <cmath>
#include <limits>

#include "accuracy/oracle.hpp"

namespace lockstep::tools {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
/// Past this, every Gaussian tail here has rounded to 0.
constexpr double far = 40;

Ball root_two() { return call(arb_sqrt, 2); }

Exact exact_erf(double x) {
  if (x == 0 || std::abs(x) > 10) {
    return x == 0 ? x : std::copysign(1.0, x);
  }
  return call(arb_hypgeom_erf, x);
}

Exact exact_erfc(double x) {
  if (std::abs(x) > far) {
    return x > 0 ? 0.0 : 2.0;
  }
  return x == 0 ? Exact(1.0) : call(arb_hypgeom_erfc, x);
}

/// erfcx(x) as U(1/2, 1/2, x^2) / sqrt(pi), for an x so large that Arb only bounds erfc(x).
Ball far_erfcx(const Ball& x) {
  Ball result;
  arb_hypgeom_u(result.get(), Ball(0.5).get(), Ball(0.5).get(), (x * x).get(), working_precision);
  return result / call(arb_sqrt, pi());
}

Exact exact_erfcx(double x) {
  if (x < -far || x == inf) {
    return x < 0 ? inf : 0.0;
  }
  if (x > far) {
    return far_erfcx(x);
  }
  return x == 0 ? Exact(1.0) : call(arb_exp, Ball(x) * x) * call(arb_hypgeom_erfc, x);
}

Ball normal_tail(double x) { return call(arb_hypgeom_erfc, x / root_two()) / 2; }

Exact exact_normcdf(double x) {
  if (std::abs(x) > far) {
    return x > 0 ? 1.0 : 0.0;
  }
  return x == 0 ? Exact(0.5) : normal_tail(-x);
}

Exact exact_log_normcdf(double x) {
  if (x > far || x == -inf) {
    return x > 0 ? -0.0 : -inf;
  }
  if (x < -far) {
    return call(arb_log, far_erfcx(-x / root_two()) / 2) - Ball(x) * x / 2;
  }
  return x > 0 ? call(arb_log1p, -normal_tail(x)) : call(arb_log, normal_tail(-x));
}

Exact exact_erfinv(double x) {
  if (std::abs(x) >= 1) {
    return std::abs(x) == 1 ? x * inf : not_a_number;
  }
  return x == 0 ? Exact(x) : call(arb_hypgeom_erfinv, x);
}

Exact exact_erfcinv(double y) {
  if (y <= 0 || y >= 2) {
    return y == 0 || y == 2 ? (1 - y) * inf : not_a_number;
  }
  return y == 1 ? Exact(0.0) : call(arb_hypgeom_erfcinv, y);
}

Exact exact_normcdfinv(double p) {
  if (p <= 0 || p >= 1) {
    return p == 0 || p == 1 ? (p - 0.5) * inf : not_a_number;
  }
  return p == 0.5 ? Exact(0.0) : -root_two() * call(arb_hypgeom_erfcinv, 2 * p);
}

/// The centres and edges of the intervals that widen with x, in both formats.
const std::vector<double> widening_edges =
    joined({every(1.0 / 16, 0, 3), every(0.125, 3, 7), every(0.25, 7, 15), every(0.5, 15, 41)});

/// The centres and edges of a quantile's intervals, as arguments `start + direction * probability`.
std::vector<double> quantile_edges(double start, double direction) {
  std::vector<double> points = {start};
  for (const double significand : {1.0, 1.25, 1.5, 1.75}) {
    for (int exponent = -18; exponent <= 0; ++exponent) {
      points.push_back(start + direction * std::ldexp(significand, exponent));
    }
    for (int exponent = 2; exponent <= 9; ++exponent) {
      points.push_back(start + direction * std::exp(-std::ldexp(significand, exponent)));
    }
  }
  return points;
}

/// `start + direction * probability`, with the probability's logarithm uniform down to -depth.
Sampler approaching(double start, double direction, double depth) {
  return [=](Random& random) {
    return Arguments{start + direction * std::exp(uniform(-depth, 0)(random).first), 0};
  };
}

// The points that close each list are where results reach 1, turn subnormal, vanish or overflow.
const std::vector<double> normal_points =
    joined({widening_edges,
            {5.419983, 8.292361, 12.949953, 14.170185, 14.375, 37.519379, 38.485408, 0x1.6a09e6p64,
             0x1.6a09e667f3bcdp512}});
const std::vector<Sampler> normal_samplers = {uniform(-1.5, 1.5), uniform(-15, 15),
                                              uniform(-45, 40)};

const Family family = {
    {"erf",
     exact_erf,
     joined({every(33.0 / 256, 0, 4), every(49.0 / 256, 0, 6), {3.919206, 5.921587}}),
     {uniform(-0.6, 0.6), uniform(-6, 6)}},
    {"erfc",
     exact_erfc,
     joined({widening_edges, {3.832507, 5.863585, 9.194549, 10.054195, 26.543258, 27.226017}}),
     {uniform(-1, 1.5), uniform(0, 10.5), uniform(0, 28)}},
    {"erfcx",
     exact_erfcx,
     joined({widening_edges, {9.382414, 26.628736, 26.75, 0x1.20dd75p125, 0x1.20dd75p1021}}),
     {uniform(-1, 1.5), uniform(-10, 0), uniform(-27, 100)}},
    {"normcdf", exact_normcdf, normal_points, normal_samplers},
    {"log_normcdf", exact_log_normcdf, normal_points, normal_samplers},
    {"erfinv",
     exact_erfinv,
     quantile_edges(1, -1),
     {approaching(1, -1, 8), approaching(1, -1, 37)}},
    {"erfcinv",
     exact_erfcinv,
     joined({quantile_edges(0, 1), quantile_edges(2, -1)}),
     {approaching(0, 1, 20), approaching(0, 1, 745), approaching(2, -1, 37)}},
    {"normcdfinv",
     exact_normcdfinv,
     joined({quantile_edges(0, 1), quantile_edges(1, -1)}),
     {approaching(0, 1, 20), approaching(0, 1, 745), approaching(1, -1, 37)}},
};

}  // namespace
}  // namespace lockstep::tools

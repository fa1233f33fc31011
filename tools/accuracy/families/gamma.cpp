// Oracles and hard points of the gamma functions.
#include <utility>

#include "accuracy/oracle.hpp"

namespace lockstep::tools {
namespace {

bool is_pole(double x) { return x <= 0 && x == std::floor(x); }

Exact exact_tgamma(double x) {
  if (x == 0 || x > 200) {
    return std::copysign(inf, x);
  }
  if (is_pole(x)) {
    return nan;
  }
  const Ball value = call(arb_hypgeom_gamma, x);
  // A double holds these factorials exactly, and a float must be the nearest to them.
  const bool fits = x == std::floor(x) && x <= 23;
  return fits ? Exact(value.nearest()) : Exact(value);
}

Ball log_abs_gamma(const Ball& x) {
  Ball value = call(arb_hypgeom_gamma, x);
  arb_abs(value.get(), value.get());
  return call(arb_log, value);
}

Exact exact_lgamma(double x) {
  if (is_pole(x) || x == inf) {
    return inf;
  }
  if (x == 1 || x == 2) {
    return 0.0;
  }
  return x > 0 ? call(arb_hypgeom_lgamma, x) : log_abs_gamma(x);
}

Exact exact_digamma(double x) {
  if (x == 0) {
    return -1 / x;
  }
  if (x == inf) {
    return inf;
  }
  return is_pole(x) ? Exact(nan) : Exact(call(arb_digamma, x));
}

/// The centres of the tabulated intervals and the edges between them.
std::vector<double> centres_and_edges() {
  std::vector<double> points;
  for (const double octave : every(1, -3, 5)) {
    for (const double significand : every(0.125, 1, 1.875)) {
      points.push_back(significand * std::exp2(octave));
    }
  }
  return points;
}

/// Where lgamma crosses `level`, on each side of each pole that doubles resolve.
std::vector<double> lgamma_crossings(double level) {
  std::vector<double> points;
  for (const double start : every(1, -17.6, -2.5)) {
    for (double pole : {std::floor(start), std::ceil(start)}) {
      double valley = start;
      for (double middle = (pole + valley) / 2; middle != pole && middle != valley;
           middle = (pole + valley) / 2) {
        (log_abs_gamma(middle).nearest() > level ? pole : valley) = middle;
      }
      points.push_back(valley);
    }
  }
  return points;
}

/// The zero just above -pole, as the fixed point of the reflection formula.
double digamma_zero(double pole) {
  double zero = 0.25 - pole;
  for (int step = 0; step < 20; ++step) {
    const Ball angle = call(arb_atan2, pi(), call(arb_digamma, Ball(1) - zero));
    const double next = (angle / pi() - pole).nearest();
    if (std::exchange(zero, next) == next) {
      break;
    }
  }
  return zero;
}

Arguments nearest_to_digamma_zero(Random& random) {
  return {digamma_zero(std::floor(std::exp2(random.uniform(0, 26))))};
}

/// Far out, a double's fraction is coarse: pick it first, and then the pole that suits it best.
Arguments nearest_to_distant_digamma_zero(Random& random) {
  const double rough = digamma_zero(std::floor(std::exp2(random.uniform(20, 48))));
  const double fraction = rough - std::floor(rough);
  return {fraction - std::round(call(arb_exp, pi() * call(arb_cot_pi, fraction)).nearest())};
}

const Family family = {
    {.name = "tgamma",
     .exact = exact_tgamma,
     .points = joined({every(1, 0, 185),
                       centres_and_edges(),
                       {35.0401, 171.6243769563027, 200, 0x1p-128, 0x1p-1024, 0x1p23, 0x1p52}}),
     .samplers = {uniform(-1, 4), uniform(-45, 60), uniform(-185, 172)}},
    {.name = "lgamma",
     .exact = exact_lgamma,
     .points = joined({every(1, 0, 20),
                       centres_and_edges(),
                       lgamma_crossings(-0.125),
                       lgamma_crossings(0),
                       lgamma_crossings(0.125),
                       {-2.61, 0x1.895f1cp121, 0x1.754d9278b51a7p1014, 0x1p23, 0x1p52}}),
     .samplers = {uniform(0, 4), uniform(-5, 0), uniform(-200, 200)}},
    {.name = "digamma",
     .exact = exact_digamma,
     .points = joined({every(0.5, 0, 34),
                       centres_and_edges(),
                       {1.4616321449683622, digamma_zero(2), digamma_zero(33)},
                       // Of the first four million zeros, doubles come nearest to these.
                       {digamma_zero(1), digamma_zero(6), digamma_zero(2978)},
                       {0x1p-128, 0x1p-1024, 0x1p23, 0x1p52}}),
     .samplers = {uniform(0, 4), uniform(-4, 0), uniform(-200, 200), nearest_to_digamma_zero,
                  nearest_to_distant_digamma_zero}},
};

}  // namespace
}  // namespace lockstep::tools

// Oracles and hard points of the Bessel functions.
#include <numbers>

#include "accuracy/families/bessel_quadrature.hpp"
#include "accuracy/oracle.hpp"

namespace lockstep::tools {
namespace {

using std::numbers::pi_v;

/// From here on Arb's series need too many bits, unless x is tiny or huge.
constexpr double least_quadrature_order = 600;

/// For an order that is not negative, and a positive, finite x.
Ball j_of(double order, double x) {
  return order < least_quadrature_order ? call(arb_hypgeom_bessel_j, order, x)
                                        : bessel_by_quadrature(order, x).j;
}

Ball y_of(double order, double x) {
  return order < least_quadrature_order ? call(arb_hypgeom_bessel_y, order, x)
                                        : bessel_by_quadrature(order, x).y;
}

double reflection(double order, bool flips) { return flips && std::fmod(order, 2) != 0 ? -1 : 1; }

Exact exact_jn(double order, double x) {
  const double sign = reflection(order, std::signbit(x) != (order < 0));
  if (std::isnan(x)) {
    return x;
  }
  if (x == 0 || std::isinf(x)) {
    return x == 0 && order == 0 ? 1 : sign * 0.0;
  }
  return sign * j_of(std::abs(order), std::abs(x));
}

Exact exact_yn(double order, double x) {
  const double sign = reflection(order, order < 0);
  if (!(x >= 0)) {
    return nan;
  }
  if (x == 0 || std::isinf(x)) {
    return sign * (x == 0 ? -inf : 0.0);
  }
  return sign * y_of(std::abs(order), x);
}

/// The modulus where the functions oscillate.
Exact amplitude(double order, double x) {
  if (std::abs(x) <= std::abs(order)) {
    return 0.0;
  }
  return call(arb_hypot, j_of(std::abs(order), std::abs(x)), y_of(std::abs(order), std::abs(x)));
}

/// The zero near a multiple of pi, by the secant method from McMahon's estimate.
double zero_near(double (*function)(int, double), int order, double multiple) {
  double last = multiple * pi_v<double>;
  double x = last - (4 * order * order - 1) / (8 * last);
  for (int step = 0; step < 8 && function(order, x) != function(order, last); ++step) {
    const double slope = (function(order, x) - function(order, last)) / (x - last);
    last = x;
    x -= function(order, x) / slope;
  }
  return x;
}

/// The edges of the tables' columns, and the ends of the series and of the moderate angles.
std::vector<double> edges() {
  std::vector<double> points = joined({every(pi_v<double> / 2, pi_v<double> / 4, 58),
                                       every(3.25, 1.625, 51),
                                       {1.25, 0x1p-1023, 0x1p32, 0x1p200}});
  for (int octave = 1; octave <= 8; ++octave) {
    for (const double knee : {1.75, 2.25, 1.5 * 1.75, 1.5 * 2.25}) {
      points.push_back(std::ldexp(knee * pi_v<double>, -octave));
    }
  }
  return points;
}

/// Zeros lie near (first + k) pi. libm finds them well enough to look around.
Oracle of_fixed_order(std::string_view name, Exact (*exact)(double, double),
                      double (*estimate)(int, double), int order, double first) {
  std::vector<double> points = edges();
  for (int index = 0; index < 40; ++index) {
    points.push_back(zero_near(estimate, order, first + index));
  }
  const auto beside_a_zero = [=](Random& random) {
    const double index = std::floor(std::exp2(random.uniform(3, random.uniform(4, 54))));
    return Arguments{zero_near(estimate, order, first + index)};
  };
  return {name,
          [=](double x) { return exact(order, x); },
          points,
          {beside_a_zero, uniform(0, 8), uniform(50, 200)}};
}

/// An order up to 2^bits, drawn by its logarithm, and the x that `place` gives it.
template <class Place>
Sampler with_order(double least_bits, double bits, Place place) {
  return [=](Random& random) {
    const double order = std::floor(std::exp2(random.uniform(least_bits, bits)));
    return Arguments{order, place(order, random)};
  };
}

Oracle of_any_order(std::string_view name, Exact (*exact)(double, double)) {
  const auto up_to_thrice = [](double order, Random& random) {
    return order * random.uniform(0, 3);
  };
  // Reaches underflow and overflow on one side.
  const auto turning = [](double order, Random& random) {
    return std::abs(order + std::cbrt(order) * random.uniform(-1, 1) * random.uniform(0, 100));
  };
  const auto far_above = [](double order, Random& random) {
    return order * std::exp2(random.uniform(0, 50));
  };
  // The leading term of the series is within a few binades of the ends of a format.
  const auto extreme = [](double order, Random& random) {
    const double binades =
        random.uniform(0, 1) < 0.5 ? random.uniform(120, 152) : random.uniform(1010, 1080);
    return 2 * std::exp((std::lgamma(order + 1) - binades * std::numbers::ln2) / order);
  };
  return {
      name,
      exact,
      edges(),
      {with_order(0, 4, up_to_thrice), with_order(4, 8, up_to_thrice), with_order(7, 7.2, turning),
       with_order(7, 31, turning), with_order(0, 31, far_above), with_order(0, 9, extreme)},
      amplitude};
}

const Family family = {
    of_fixed_order("j0", exact_jn, ::jn, 0, 0.75),
    of_fixed_order("j1", exact_jn, ::jn, 1, 1.25),
    of_fixed_order("y0", exact_yn, ::yn, 0, 0.25),
    of_fixed_order("y1", exact_yn, ::yn, 1, 0.75),
    of_any_order("jn", exact_jn),
    of_any_order("yn", exact_yn),
};

}  // namespace
}  // namespace lockstep::tools

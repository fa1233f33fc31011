// Oracles and hard points of the modified Bessel functions.
#include "accuracy/oracle.hpp"

namespace lockstep::tools {
namespace {

/// Beyond this, the unscaled functions have long since overflowed or underflowed.
constexpr double saturation = 1000;

template <int Order, bool Scaled>
Exact exact_i(double x) {
  const double sign = Order == 0 ? 1 : std::copysign(1, x);
  if (x == 0) {
    return Order == 0 ? 1 : x;
  }
  if (Scaled ? std::isinf(x) : std::abs(x) > saturation) {
    return sign * (Scaled ? 0 : inf);
  }
  return sign *
         call(Scaled ? arb_hypgeom_bessel_i_scaled : arb_hypgeom_bessel_i, Order, std::abs(x));
}

template <int Order, bool Scaled>
Exact exact_k(double x) {
  if (x <= 0) {
    return x == 0 ? inf : nan;
  }
  if (Scaled ? x == inf : x > saturation) {
    return 0.0;
  }
  return call(Scaled ? arb_hypgeom_bessel_k_scaled : arb_hypgeom_bessel_k, Order, x);
}

/// Interval edges, then where the results overflow.
Oracle first_kind(std::string_view name, const Formula& exact) {
  return {.name = name,
          .exact = exact,
          .points = joined({every(0.125, 0, 4),
                            every(0.5, 4, 30),
                            every(4, 31, 239),
                            {91.9008, 91.9063, 713.98691, 713.98761}}),
          .samplers = {uniform(-4, 4), uniform(-100, 100), uniform(0, 715)}};
}

/// Interval edges, then where the results overflow or underflow.
Oracle second_kind(std::string_view name, const Formula& exact) {
  return {.name = name,
          .exact = exact,
          .points = joined({every(1.0 / 64, 0, 1),
                            every(0.125, 1, 8),
                            every(1, 8, 60),
                            {0x1p-128, 0x1p-1024, 85.3, 101.9, 705.3, 742.05}}),
          .samplers = {uniform(0, 0.25), uniform(0, 4), uniform(0, 105), uniform(0, 745)}};
}

const Family family = {
    first_kind("cyl_bessel_i0", exact_i<0, false>),
    first_kind("cyl_bessel_i1", exact_i<1, false>),
    first_kind("cyl_bessel_i0e", exact_i<0, true>),
    first_kind("cyl_bessel_i1e", exact_i<1, true>),
    second_kind("cyl_bessel_k0", exact_k<0, false>),
    second_kind("cyl_bessel_k1", exact_k<1, false>),
    second_kind("cyl_bessel_k0e", exact_k<0, true>),
    second_kind("cyl_bessel_k1e", exact_k<1, true>),
};

}  // namespace
}  // namespace lockstep::tools

// Black-Scholes prices of European options for a grid of strikes and expiries, in one pass each.
#include <iostream>
#include <lockstep/tensor.hpp>

namespace ls = lockstep;

int main() {
  const double spot = 100;
  const double rate = 0.05;
  const double volatility = 0.2;
  const auto strikes = ls::eval(80 + 10 * ls::arange<double>(5));
  const auto expiries = ls::eval(0.25 * ls::exp2(ls::arange<double>(4)));
  const auto years = expiries(ls::whole, ls::newaxis);  // A column, against the row of strikes.

  const auto spread = volatility * ls::sqrt(years);
  const auto discounted = strikes * ls::exp(-rate * years);
  const auto d1 = ls::log(spot / discounted) / spread + spread / 2;
  const auto d2 = d1 - spread;
  const auto calls = ls::eval(spot * ls::normcdf(d1) - discounted * ls::normcdf(d2));
  const auto puts = ls::eval(discounted * ls::normcdf(-d2) - spot * ls::normcdf(-d1));

  std::cout << "strikes " << strikes << "\nyears " << expiries << "\ncalls\n"
            << calls << "\nputs\n"
            << puts << '\n';

  // Put-call parity holds for any model, so it checks the arithmetic.
  for (const double gap : ls::to_vector(calls - puts - (spot - discounted))) {
    if (!(ls::abs(gap) < 1e-12)) {
      std::cerr << "put-call parity is off by " << gap << '\n';
      return 1;
    }
  }
}

// Prices an Asian call, which pays on the average of a price path, by Monte Carlo. The call on the
// geometric average has a closed form, so it serves as a check and as a control variate.
#include <iostream>

#include "device.hpp"

namespace ls = lockstep;

namespace {

constexpr double spot = 100;
constexpr double strike = 100;
constexpr double rate = 0.05;
constexpr double volatility = 0.2;
constexpr double years = 1;
constexpr double drift = rate - volatility * volatility / 2;
constexpr int paths = 200'000;
constexpr int dates = 52;

double exact_geometric_call() {
  const double mean = ls::log(spot) + drift * years * (dates + 1) / (2 * dates);
  const double spread =
      volatility * ls::sqrt(years * (dates + 1) * (2 * dates + 1) / (6 * dates * dates));
  const double d2 = (mean - ls::log(strike)) / spread;
  return ls::exp(-rate * years) * (ls::exp(mean + spread * spread / 2) * ls::normcdf(d2 + spread) -
                                   strike * ls::normcdf(d2));
}

struct Estimate {
  double price;
  double error;
};

Estimate estimate(const char* name, const auto& payoffs) {
  const Estimate result = {ls::item(ls::mean(payoffs)),
                           ls::item(ls::stddev(payoffs, ls::ddof(1)) / ls::sqrt(paths))};
  std::cout << name << ": " << result.price << " +- " << result.error << '\n';
  return result;
}

}  // namespace

int main() {
  announce_device();
  const double dt = years / dates;
  const auto shocks = ls::random::normal<double>({paths, dates}, /*seed=*/2024, Device());
  const auto log_returns = ls::cumsum(drift * dt + volatility * ls::sqrt(dt) * shocks, 1);

  const auto call_on = [](const auto& average) {
    return ls::eval(ls::exp(-rate * years) * ls::maximum(average - strike, 0));
  };
  const auto arithmetic = call_on(ls::mean(spot * ls::exp(log_returns), 1));
  const auto geometric = call_on(spot * ls::exp(ls::mean(log_returns, 1)));

  const double exact = exact_geometric_call();
  std::cout << "geometric, exact: " << exact << '\n';
  const Estimate check = estimate("geometric", geometric);
  const Estimate plain = estimate("arithmetic", arithmetic);
  const Estimate controlled = estimate("arithmetic, controlled", arithmetic - geometric + exact);

  const bool right = ls::abs(check.price - exact) < 4 * check.error &&
                     ls::abs(plain.price - controlled.price) < 4 * plain.error &&
                     controlled.error < plain.error / 10;
  return right ? 0 : 1;
}

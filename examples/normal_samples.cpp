// Normal samples by the inverse of the cumulative distribution. The uniform numbers come from a
// counter, so the samples have the same bits for any thread count or device.
#include <cstdint>
#include <iostream>
#include <lockstep/tensor.hpp>
#include <numeric>
#include <string>

namespace ls = lockstep;

int main() {
  const std::int64_t count = 1'000'000;
  // Multiples of the golden ratio, modulo 1, cover the unit interval evenly.
  const auto bits = ls::arange<std::uint64_t>(count) * std::uint64_t{0x9e3779b97f4a7c15};
  const auto uniform = (ls::cast<double>(bits >> 12) + 0.5) * 0x1p-52;
  const auto normal = ls::eval(ls::normcdfinv(uniform));
  std::cout << "samples " << normal(ls::range(1, 6)) << "\n";

  const std::vector<double> samples = ls::to_vector(normal);
  const double mean = std::accumulate(samples.begin(), samples.end(), 0.0) / count;
  const double variance =
      std::inner_product(samples.begin(), samples.end(), samples.begin(), 0.0) / count -
      mean * mean;
  std::cout << "mean " << mean << ", variance " << variance << '\n';

  std::size_t histogram[15] = {};
  for (const int bin : ls::to_vector(ls::cast<int>(ls::clip(ls::rint(2 * normal) + 7, 0, 14)))) {
    ++histogram[bin];
  }
  for (const std::size_t height : histogram) {
    std::cout << '|' << std::string(height * 300 / count, '#') << '\n';
  }
  return ls::abs(mean) < 1e-3 && ls::abs(variance - 1) < 1e-3 ? 0 : 1;
}

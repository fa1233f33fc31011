#include <cmath>

#include "support/device.hpp"
#include "support/errors.hpp"

namespace {

TEST(Philox, GivesThePublishedAnswers) {
  const auto words = [](std::uint64_t index, ls::Seed seed) {
    const auto bits = ls::detail::philox(ls::Packet<std::uint64_t, 1>(index), seed);
    return std::pair(bits.low[0], bits.high[0]);
  };
  constexpr std::uint64_t ones = ~std::uint64_t{0};
  EXPECT_EQ(words(0, 0), std::pair(0xe169c58d6627e8d5U, 0x9b00dbd8bc57ac4cU));
  EXPECT_EQ(words(ones, {ones, ones}), std::pair(0x41c83b0e408f276dU, 0x6d5451fda20bc7c6U));
}

/// The largest gap between a sample's distribution and the true one, in units of 1 / sqrt(n).
template <class A, class Distribution>
double kolmogorov(const A& sample, Distribution distribution) {
  auto values = ls::to_vector(sample);
  std::ranges::sort(values);
  const auto count = static_cast<double>(values.size());
  double gap = 0;
  for (std::size_t at = 0; at < values.size(); ++at) {
    gap = std::max(gap, std::abs(distribution(values[at]) - static_cast<double>(at) / count));
  }
  return gap * std::sqrt(count);
}

DEVICE_TEST(Random, HasTheRightDistributions) {
  constexpr int count = 50'000;
  const auto unit = [](double x) { return x; };
  const auto normal = [](double x) { return std::erfc(-x / std::sqrt(2.0)) / 2; };
  EXPECT_LT(kolmogorov(ls::random::uniform<float>({count}, 1, Device()), unit), 2);
  EXPECT_LT(kolmogorov(ls::random::uniform<double>({count}, 2, Device()), unit), 2);
  EXPECT_LT(kolmogorov(ls::random::normal<float>({count}, 3, Device()), normal), 2);
  EXPECT_LT(kolmogorov(ls::random::normal<double>({count}, 4, Device()), normal), 2);
  const auto dice = ls::to_vector(ls::random::integers<std::int8_t>({count}, -2, 3, 5, Device()));
  for (int face = -3; face <= 3; ++face) {
    const bool possible = std::abs(face) <= 2;
    EXPECT_NEAR(static_cast<double>(std::ranges::count(dice, face)), possible ? count / 5 : 0,
                possible ? 400 : 0);
  }
}

DEVICE_TEST(Random, DependsOnSeedAndPositionAlone) {
  const auto draw = [](int count, ls::Seed seed) {
    return ls::random::uniform<float>(count, seed, Device());
  };
  EXPECT_EQ(ls::checksum(draw(1000, 7)(ls::range(0, 35))),
            ls::checksum(ls::random::uniform<float>({5, 7}, 7)));
  EXPECT_NE(ls::checksum(draw(9, 7)), ls::checksum(draw(9, {7, 1})));
}

DEVICE_TEST(Random, ChecksItsRange) {
  EXPECT_ERROR(ValueError, "none from 3 up to 3",
               ls::random::integers<std::int8_t>({1}, 3, 3, 0, Device()));
  EXPECT_ERROR(ValueError, "128 is out of range",
               ls::random::integers<std::int8_t>({1}, 0, 129, 0, Device()));
}

}  // namespace

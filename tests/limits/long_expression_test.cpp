// Expressions of a hundred terms.
#include "support/device.hpp"

namespace {

constexpr int terms = 100;

/// term(0) + term(1) + ...
template <class Term>
auto long_sum(Term term) {
  return [&]<int... K>(std::integer_sequence<int, K...>) {
    return (... + term(K));
  }(std::make_integer_sequence<int, terms>{});
}

DEVICE_TEST(LongExpression, OfWeightedSlices) {
  constexpr int size = 5000;
  const auto x = counting({size + terms});
  const auto sums =
      ls::to_vector(long_sum([&](int k) { return x(ls::range(k, k + size)) * (k + 1); }));
  for (int at = 0; at < size; ++at) {
    ASSERT_EQ(sums[static_cast<std::size_t>(at)],
              long_sum([&](int k) { return (at + k) * (k + 1); }));
  }
}

DEVICE_TEST(LongExpression, OfPaddedSlices) {
  constexpr int side = 70;
  const auto padded = ls::pad(counting<float>({side, side}), {4, 5}, -1);
  const auto sums = ls::to_vector(long_sum([&](int k) {
    return padded(ls::range(k / 10, k / 10 + side), ls::range(k % 10, k % 10 + side));
  }));
  for (int at = 0; at < side * side; ++at) {
    const int wanted = long_sum([&](int k) {
      const int row = at / side + k / 10 - 4;
      const int column = at % side + k % 10 - 4;
      return row < 0 || row >= side || column < 0 || column >= side ? -1 : row * side + column;
    });
    ASSERT_EQ(sums[static_cast<std::size_t>(at)], static_cast<float>(wanted));
  }
}

}  // namespace

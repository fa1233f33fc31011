// More than 2^32 elements.
#include "support/device.hpp"

namespace {

DEVICE_TEST(Large, BroadcastsSumWithoutMemory) {
  const auto ones = ls::broadcast_to(tensor<std::int64_t>({1}), {50'000, 100'000});
  EXPECT_EQ(ls::to_vector(ls::sum(ones, 1)), std::vector<std::int64_t>(50'000, 100'000));
  EXPECT_EQ(ls::item(ls::sum(ones)), 5'000'000'000);
}

DEVICE_TEST(Large, TensorsAreIndexedToTheirEnd) {
  constexpr std::int64_t size = (std::int64_t{1} << 32) + 7;
  auto x = ls::zeros<std::uint8_t>({size}, Device());
  x(ls::step(1 << 30)) += 1;
  x(-1) = 9;
  EXPECT_VALUES(x(ls::range(ls::none, ls::none, -(std::int64_t{1} << 31) - 3)), 9, 0, 1);
  EXPECT_VALUES(ls::pad(x, 1, 5)(ls::range(-3, ls::none)), 0, 9, 5);
  EXPECT_EQ(ls::item(ls::argmax(x)), size - 1);
  EXPECT_EQ(ls::item(ls::sum(x(ls::step(-2)))), 14U);
}

}  // namespace

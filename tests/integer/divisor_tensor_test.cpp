// Integer division over tensors, by Divisor, by a number and by a tensor.
#include "support/device.hpp"
#include "support/divisors.hpp"

namespace {

template <class T>
void check_tensors() {
  const std::vector<T> dividends = awkward_integers<T>();
  const auto x = on_device(dividends);
  for (std::size_t at = 0; at < dividends.size(); at += at < 16 ? 1 : 7) {
    const T by = dividends[at];
    const auto [quotient, remainder] = ls::divmod(x, ls::Divisor<T>(by));
    const auto quotients = ls::to_vector(quotient);
    const auto remainders = ls::to_vector(remainder);
    for (std::size_t index = 0; index < dividends.size(); ++index) {
      ASSERT_EQ(std::pair(quotients[index], remainders[index]), true_divmod(dividends[index], by))
          << dividends[index] << " / " << by;
    }
    ASSERT_EQ(ls::to_vector(x / by), quotients);
  }
}

DEVICE_TEST(Divisor, DividesTensorsOfEachType) {
  check_tensors<std::int32_t>();
  check_tensors<std::uint32_t>();
  check_tensors<std::int64_t>();
  check_tensors<std::uint64_t>();
}

DEVICE_TEST(Divisor, ServesNarrowIntegersDividedByANumber) {
  EXPECT_VALUES(tensor<std::int8_t>({-128, 127, 5}) / -1, -128, -127, -5);
  EXPECT_VALUES(tensor<std::uint16_t>({65535, 6}) % 7, 1, 6);
}

}  // namespace

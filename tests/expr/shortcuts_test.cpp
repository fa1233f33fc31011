// Operations that take a faster way for some arguments agree with their definitions.
#include <algorithm>

#include "support/device.hpp"
#include "support/random.hpp"

namespace {

template <class T>
void check_division_by_a_number() {
  Random random(1);
  const auto x = on_device(random.many<T>(500));
  for (const T divisor : random.many<T>(200)) {
    ASSERT_EQ(ls::to_vector(ls::floor_divide(x, divisor)),
              ls::to_vector(ls::floor_divide(x, tensor({divisor}))));
    ASSERT_EQ(ls::to_vector(ls::mod(x, divisor)), ls::to_vector(ls::mod(x, tensor({divisor}))));
  }
}

TEST(FloorDivision, ByANumberAgreesWithByAnArray) {
  check_division_by_a_number<std::int8_t>();
  check_division_by_a_number<std::uint32_t>();
  check_division_by_a_number<std::int64_t>();
}

/// The first NaN, or else the first value that no other beats.
template <class T>
std::int64_t first_best(const std::vector<T>& values, auto beats) {
  const auto nan = std::ranges::find_if(values, [](T value) { return std::isnan(value); });
  return (nan != values.end() ? nan : std::ranges::min_element(values, beats)) - values.begin();
}

template <class T>
void check_places() {
  Random random(2);
  for (int count = 0; count < 2000; ++count) {
    const auto values = random.many<T>(random.between(1, count % 2 == 0 ? 4 : 60));
    const auto x = on_device(values);
    const ls::detail::Axes<0> all{1, false};
    ASSERT_EQ(ls::item(ls::argmax(x)), first_best(values, std::greater<>()));
    ASSERT_EQ(ls::item(ls::argmin(x)), first_best(values, std::less<>()));
    // This is how a GPU finds them. Only its own reductions finish a key.
    const std::int64_t found = ls::item(ls::detail::PlaceOfExtreme<false>::by_reductions(x, all));
    const bool is_key = Device::is_host && sizeof(T) <= 4;
    ASSERT_EQ(is_key ? ls::detail::GreatestKey::finish(found) : found,
              first_best(values, std::less<>()));
  }
}

TEST(PlaceOfExtreme, IsTheFirst) {
  check_places<float>();
  check_places<double>();
  check_places<std::int8_t>();
  check_places<std::uint32_t>();
  EXPECT_EQ(ls::item(ls::argmax(tensor({-1.0F, -0.0F, 0.0F}))), 1);
  EXPECT_EQ(ls::item(ls::argmin(tensor({1.0F, 0.0F, -0.0F}))), 1);
}

}  // namespace

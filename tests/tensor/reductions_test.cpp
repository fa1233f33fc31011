// The edges of reductions: nothing, NaN, signed zeros, long columns and bad input.
#include <cmath>

#include "support/device.hpp"
#include "support/errors.hpp"

namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

DEVICE_TEST(Reduction, OfNothing) {
  const auto none = ls::zeros<float>({0, 2}, Device());
  EXPECT_SHAPE(ls::mean(none, 1), 0);
  EXPECT_TRUE(std::isnan(ls::item(ls::mean(none, 0)(1))));
  EXPECT_SHAPE(ls::sum(none, {0, 1}, ls::keepdims), 1, 1);
  EXPECT_FALSE(std::signbit(ls::item(ls::sum(none))));
  EXPECT_SHAPE(ls::max(none, 1), 0);
  EXPECT_ERROR(ValueError, "max: axis 0 of shape (0, 2) is empty", ls::max(none));
  EXPECT_ERROR(ValueError, "argmax: axis 0", ls::argmax(none, 0));
}

DEVICE_TEST(Reduction, OfOneElementOfPadding) {
  const auto padding = ls::pad(tensor({1.0F, 2.0F}), 1, 7.0F)(ls::range(0, 1));
  EXPECT_EQ(ls::item(ls::sum(padding)), 7);
  EXPECT_VALUES(ls::cumsum(padding, 0), 7);
}

DEVICE_TEST(Reduction, ChecksItsAxes) {
  const auto x = counting<float>({2, 3});
  EXPECT_ERROR(ValueError, "sum: axis -1 is repeated in (1, -1)", ls::sum(x, {1, -1}));
  EXPECT_ERROR(IndexError, "mean: axis 2 is out of range for rank 2", ls::mean(x, 2));
  EXPECT_ERROR(IndexError, "cumsum: axis -3", ls::cumsum(x, -3));
  EXPECT_VALUES(ls::var(x, 1, ls::ddof(1), ls::keepdims), 1, 1);
}

DEVICE_TEST(Reduction, SeesANanOrAZeroOfEitherSignAnywhere) {
  for (std::size_t length = 1; length <= 65; ++length) {
    std::vector<float> with_nan(length * length, 42);
    std::vector<float> zeros(length * length, -0.0F);
    for (std::size_t at = 0; at < length; ++at) {
      with_nan[at * length + at] = not_a_number;
      zeros[at * length + at] = 0;
    }
    const auto x = ls::view(with_nan.data(), {length, length}).to(Device());
    const auto z = ls::view(zeros.data(), {length, length}).to(Device());
    const auto all = [&](float value) { return ls::checksum(ls::full({length}, value)); };
    for (const int axis : {0, 1}) {
      ASSERT_EQ(ls::checksum(ls::max(x, axis)), all(not_a_number));
      ASSERT_EQ(ls::checksum(ls::nanmax(x, axis)), all(length > 1 ? 42 : not_a_number));
      ASSERT_EQ(ls::to_vector(ls::argmax(x, axis)),
                ls::to_vector(ls::arange<std::int64_t>(length)));
      ASSERT_EQ(ls::checksum(ls::max(z, axis)), all(0));
      ASSERT_EQ(ls::checksum(ls::min(z, axis)), all(length > 1 ? -0.0F : 0));
    }
  }
}

DEVICE_TEST(Reduction, DownALongColumnDoesNotStall) {
  const auto ones = ls::broadcast_to(tensor({1.0F, 1.0F}), {20'000'000, 2});
  EXPECT_VALUES(ls::sum(ones, 0), 2e7F, 2e7F);
  EXPECT_VALUES(ls::mean(ones, 0), 1, 1);
}

DEVICE_TEST(Softmax, SurvivesLargeAndMaskedEntriesInRowsOfAnyLength) {
  EXPECT_VALUES(ls::softmax(tensor({1e30F, -infinity, 1e30F})), 0.5F, 0, 0.5F);
  const auto long_row = ls::softmax(ls::full({1 << 21}, 1000.0F, Device()));
  EXPECT_EQ(ls::item(ls::min(long_row)), 0x1p-21F);
  EXPECT_EQ(ls::item(ls::max(long_row)), 0x1p-21F);
  EXPECT_ERROR(ShapeError, "weights have shape (1,), but the axis has extent 2",
               ls::layer_norm(counting<float>({1, 1, 2}), tensor({1.0F}), tensor({1.0F})));
}

DEVICE_TEST(Compare, FollowsNumPy) {
  const auto x = tensor({1.0F, infinity, not_a_number});
  EXPECT_FALSE(ls::allclose(x, x));
  EXPECT_TRUE(ls::allclose(x * 1.000001F, x, {.equal_nan = true}));
  EXPECT_VALUES(ls::isclose(x, tensor({1.1F, -infinity, 0.0F})), false, false, false);
  EXPECT_TRUE(ls::array_equal(x(ls::range(0, 2)), tensor({1.0F, infinity})));
  EXPECT_FALSE(ls::array_equal(x(ls::range(0, 1)), tensor({1.0F, 1.0F})));
}

DEVICE_TEST(Join, ChecksShapesAndTakesAVector) {
  const auto x = counting({2, 2});
  EXPECT_ERROR(ShapeError, "(2, 2) and (1, 3) differ on an axis other than 0",
               ls::concatenate(x, counting({1, 3})));
  EXPECT_ERROR(ShapeError, "stack: shapes (2, 2) and (1, 2)", ls::stack(x, counting({1, 2})));
  EXPECT_VALUES(ls::concatenate(std::vector{x, counting({2, 1})}, -1), 0, 1, 0, 2, 3, 1);
  EXPECT_VALUES(ls::stack(std::vector{x(0), x(1)}, 1), 0, 2, 1, 3);
}

DEVICE_TEST(Take, RefusesABadIndexBeforeReading) {
  const auto x = counting({2, 3});
  EXPECT_ERROR(IndexError, "take: index 3 is out of range for axis 1 with extent 3",
               ls::take(x, tensor({0, 3}), 1));
  EXPECT_ERROR(IndexError, "index -4", ls::take(x, tensor({-4, 0}), 1));
  EXPECT_ERROR(ShapeError, "differ on axis 0", ls::take_along_axis(x, counting({3, 1}), 1));
  EXPECT_VALUES(ls::pad(ls::take(x, tensor({-1, 1})), 1, 9), 9, 5, 1, 9);
}

DEVICE_TEST(SlidingWindow, MakesPatchesOfAPaddedImage) {
  EXPECT_VALUES(ls::sliding_window(ls::pad(counting({1, 2}), {{1, 0}, {0, 1}}, 7), {2, 2}), 7, 7, 0,
                1, 7, 7, 1, 7);
  EXPECT_ERROR(ShapeError, "does not fit", ls::sliding_window(counting({2}), 3));
}

DEVICE_TEST(FloorDivide, NeverTraps) {
  constexpr int least = std::numeric_limits<int>::min();
  EXPECT_VALUES(ls::floor_divide(tensor({least, 1, -7}), tensor({-1, 0, 2})), least, 0, -4);
  EXPECT_VALUES(ls::mod(tensor({least, 1, -7}), tensor({-1, 0, 2})), 0, 0, 1);
}

}  // namespace

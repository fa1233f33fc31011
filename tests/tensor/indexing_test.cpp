// Slices, pads and the other changes of shape, on small arrays with NumPy's answers.
#include "support/device.hpp"
#include "support/errors.hpp"

namespace {

using ls::none;
using ls::PadMode;
using ls::range;

DEVICE_TEST(Pad, WrapKeepsItsPeriodWhenWiderThanTheAxis) {
  EXPECT_VALUES(ls::pad(counting({4}), {5, 2}, PadMode::wrap), 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1);
  EXPECT_VALUES(ls::pad(counting({4}), {2, 5}, PadMode::wrap), 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0);
  EXPECT_VALUES(ls::pad(counting({3}), {2, 4}, PadMode::wrap), 1, 2, 0, 1, 2, 0, 1, 2, 0);
}

DEVICE_TEST(Pad, MirrorsAsWideAsTheAxisOrWider) {
  EXPECT_VALUES(ls::pad(counting({2}), 2, PadMode::reflect), 0, 1, 0, 1, 0, 1);
  EXPECT_VALUES(ls::pad(counting({2}), 3, PadMode::symmetric), 1, 1, 0, 0, 1, 1, 0, 0);
  EXPECT_VALUES(ls::pad(tensor({7}), 2, PadMode::reflect), 7, 7, 7, 7, 7);
  EXPECT_VALUES(ls::pad(counting({3}), {{2, 1}}, PadMode::edge), 0, 0, 0, 1, 2, 2);
}

DEVICE_TEST(Pad, ZeroWidthAddsNothing) {
  const auto padded = ls::pad(counting({2, 2}), 0, PadMode::symmetric);
  EXPECT_SHAPE(padded, 2, 2);
  EXPECT_VALUES(padded, 0, 1, 2, 3);
}

DEVICE_TEST(Pad, EmptyAxes) {
  EXPECT_ERROR(ValueError, "axis is empty", ls::pad(counting({0}), 2, PadMode::reflect));
  EXPECT_VALUES(ls::pad(counting({0}), 2), 0, 0, 0, 0);
  EXPECT_SHAPE(ls::pad(counting({0, 3}), {{0, 0}, {2, 1}}, PadMode::reflect), 0, 6);
}

DEVICE_TEST(Pad, SurroundsTheResultOfAFunctionAndNotItsArgument) {
  const auto zero = tensor({0.0F});
  EXPECT_VALUES(ls::pad(ls::exp(zero), 1), 0, 1, 0);
  EXPECT_VALUES(ls::exp(ls::pad(zero, 1)), 1, 1, 1);
}

DEVICE_TEST(Pad, RefusesBadWidths) {
  const auto x = counting({2, 2});
  EXPECT_ERROR(ValueError, "(1, -2) on axis 1", ls::pad(x, {{0, 0}, {1, -2}}));
  EXPECT_ERROR(ShapeError, "overflow", ls::pad(x, std::int64_t{1} << 40));
  EXPECT_ERROR(ShapeError, "overflow", ls::pad(x, std::numeric_limits<std::int64_t>::max()));
}

DEVICE_TEST(Slice, ClampsAsPythonDoes) {
  const auto five = counting({5});
  EXPECT_SHAPE(five(range(3, 0, 1)), 0);
  EXPECT_SHAPE(five(range(0, 3, -1)), 0);
  EXPECT_SHAPE(counting({2})(range(1, -1, -1)), 0);
  EXPECT_VALUES(counting({2})(range(1, none, -1)), 1, 0);
  EXPECT_VALUES(five(range(100, -100, -2)), 4, 2, 0);
  EXPECT_VALUES(five(ls::step(-2)), 4, 2, 0);
  EXPECT_VALUES(tensor({1, 11, 21})(range(2, none, -1)), 21, 11, 1);
}

DEVICE_TEST(Slice, TakesExtremeBoundsAndSteps) {
  constexpr auto least = std::numeric_limits<std::int64_t>::min();
  constexpr auto most = std::numeric_limits<std::int64_t>::max();
  const auto five = counting({5});
  EXPECT_VALUES(five(range(least, most, most)), 0);
  EXPECT_VALUES(five(range(most, least, least)), 4);
}

DEVICE_TEST(Slice, ChecksIndicesAndSteps) {
  const auto five = counting({5});
  EXPECT_EQ(ls::item(five(-1)), 4);
  EXPECT_ERROR(IndexError, "index 5 is out of range for axis 0 with extent 5", five(5));
  EXPECT_ERROR(IndexError, "index -6", five(-6));
  EXPECT_ERROR(IndexError, "out of range", five(std::size_t{0} - 1));
  EXPECT_ERROR(IndexError, "extent 3", five(ls::step(2))(3));
  EXPECT_ERROR(ValueError, "step on axis 0 is zero", five(ls::step(0)));
}

DEVICE_TEST(Slice, TakesEllipsisNewAxisAndIndices) {
  const auto x = counting({2, 3, 4});
  EXPECT_VALUES(x(ls::ellipsis, 0), 0, 4, 8, 12, 16, 20);
  EXPECT_VALUES(x(1, ls::ellipsis, range(1, 3)), 13, 14, 17, 18, 21, 22);
  EXPECT_SHAPE(x(ls::newaxis, 0, ls::whole, ls::newaxis), 1, 3, 1, 4);
  EXPECT_EQ(ls::item(ls::pad(x, 1, 9)(0, 1, 1)), 9);
  EXPECT_EQ(ls::item(ls::pad(x, 1, 9)(2, 1, 2)), 13);
}

DEVICE_TEST(Slice, StridesReachTheRarePathsOfFunctions) {
  auto x = ls::zeros<float>({20}, Device());
  x(4) = 72000;
  const auto whole = ls::eval(ls::cos(x));
  EXPECT_EQ(ls::to_vector(ls::cos(x(ls::step(2)))), ls::to_vector(whole(ls::step(2))));
}

DEVICE_TEST(Axes, AreChecked) {
  const auto x = counting({3, 4, 5});
  EXPECT_ERROR(ValueError, "transpose: axis 0 is repeated in (0, 0, 1)",
               ls::transpose(x, {0, 0, 1}));
  EXPECT_ERROR(ValueError, "repeated", ls::flip(x, {2, -1}));
  EXPECT_ERROR(IndexError, "flip: axis 3 is out of range for rank 3", ls::flip(x, 3));
  EXPECT_ERROR(IndexError, "axis -4", ls::transpose(x, {-4, 1, 2}));
}

DEVICE_TEST(Broadcast, StretchesAxesOfOne) {
  const auto x = tensor({1, 8, -1});
  EXPECT_VALUES(x * x(ls::whole, ls::newaxis), 1, 8, -1, 8, 64, -8, -1, -8, 1);
  EXPECT_VALUES(ls::broadcast_to(x, {2, 3}), 1, 8, -1, 1, 8, -1);
  EXPECT_ERROR(ShapeError, "+: shapes (3,) and (2, 2) do not broadcast", x + counting({2, 2}));
  EXPECT_ERROR(ShapeError, "(3,) does not broadcast to shape (3, 1)", ls::broadcast_to(x, {3, 1}));
  const auto huge = ls::broadcast_to(x(0, ls::newaxis), {std::int64_t{1} << 40});
  EXPECT_ERROR(ShapeError, "overflows", huge + huge(ls::whole, ls::newaxis));
}

DEVICE_TEST(Transpose, MeetsOverlappingRowsOfAnyPitch) {
  const auto values = counting({3000});
  const auto zeros = ls::zeros<int>({100, 20}, Device());
  for (int pitch = 1; pitch <= 130; ++pitch) {
    const auto rows = ls::view(values.data(), {20, 100}, {pitch, 1}, Device());
    ASSERT_EQ(ls::to_vector(rows + ls::transpose(zeros)), ls::to_vector(rows)) << pitch;
  }
}

DEVICE_TEST(Reshape, InfersOneExtentAndChecksTheRest) {
  auto x = counting({2, 6});
  EXPECT_SHAPE(ls::reshape(x, {-1, std::size_t{4}}), 3, 4);
  EXPECT_VALUES(ls::reshape(ls::transpose(counting({2, 3})), -1), 0, 3, 1, 4, 2, 5);
  EXPECT_ERROR(ShapeError, "12 elements of shape (2, 6) do not fit shape (-1, 5)",
               ls::reshape(x, {-1, 5}));
  EXPECT_ERROR(ShapeError, "more than one -1", ls::reshape(x, {-1, -1}));
  EXPECT_ERROR(ShapeError, "negative", ls::reshape(x, {-2, -6}));
  EXPECT_ERROR(ShapeError, "do not fit", ls::reshape(counting({0}), {-1, 0}));
  ls::reshape(x, {12})(7) = -1;
  EXPECT_EQ(ls::item(x(1, 1)), -1);
}

}  // namespace

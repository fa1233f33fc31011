// Value semantics, writes through views, overlap and lifetimes.
#include "support/device.hpp"
#include "support/errors.hpp"

namespace {

using ls::none;
using ls::range;

DEVICE_TEST(Overlap, GivesWhatACopyWould) {
  auto square = counting({3, 3});
  const int* const storage = square.data();
  square = ls::transpose(square);
  EXPECT_VALUES(square, 0, 3, 6, 1, 4, 7, 2, 5, 8);
  EXPECT_EQ(square.data(), storage);

  auto shifted = counting({5});
  shifted(range(1, none)) = shifted(range(none, -1));
  EXPECT_VALUES(shifted, 0, 0, 1, 2, 3);

  auto reversed = counting({5});
  reversed = reversed(ls::step(-1));
  EXPECT_VALUES(reversed, 4, 3, 2, 1, 0);

  auto rows = counting({2, 2});
  rows += rows(0);
  EXPECT_VALUES(rows, 0, 2, 2, 4);
}

DEVICE_TEST(Overlap, HoldsBeyondOnePatchOrBlock) {
  constexpr int size = 100'003;
  auto x = counting({size});
  x = ls::pad(x, {1, 0}, 0)(range(0, size));
  x(ls::step(2))(range(1, none)) = x(range(1, none, 2));
  const auto values = ls::to_vector(x);
  for (std::size_t at = 1; at < size; ++at) {
    ASSERT_EQ(values[at], (at - 1) / 2 * 2) << at;
  }
}

DEVICE_TEST(Assignment, ReplacesStorageOnlyForAnotherShapeOrAMove) {
  auto x = counting({3});
  const auto old = x(ls::ellipsis);
  auto copy = x;
  x = x + x;
  EXPECT_VALUES(old, 0, 2, 4);
  EXPECT_VALUES(copy, 0, 1, 2);
  x = x(range(1, none));
  x = 7;
  EXPECT_VALUES(x, 7, 7);
  EXPECT_VALUES(old, 0, 2, 4);
  const int* const storage = copy.data();
  x = std::move(copy);
  EXPECT_EQ(x.data(), storage);
}

DEVICE_TEST(Assignment, ToAViewBroadcastsAndConverts) {
  auto x = counting({2, 3});
  x(ls::whole, ls::step(-2)) = tensor({7.9, -8.9});
  EXPECT_VALUES(x, -8, 1, 7, -8, 4, 7);
  x(0) += 1;
  EXPECT_VALUES(x, -7, 2, 8, -8, 4, 7);
}

DEVICE_TEST(Assignment, ThatFailsChangesNothing) {
  auto x = counting({2, 2});
  EXPECT_ERROR(ShapeError, "assign: shape (3,) does not broadcast to shape (2,)",
               x(0) = counting({3}));
  EXPECT_ERROR(ShapeError, "(2, 2)", x(range(0, 1)) += counting({2, 2}));
  EXPECT_ERROR(ValueError, "4294967296 is out of range for int32", x = std::int64_t{1} << 32);
  EXPECT_ERROR(MemoryError, "cannot allocate",
               x = ls::broadcast_to(x(0, 0, ls::newaxis), {1 << 28, 1 << 28}));
  EXPECT_ERROR(ValueError, "overlaps itself", ls::view(x.data(), {2, 2}, {1, 1}, Device()) = 5);
  EXPECT_VALUES(x, 0, 1, 2, 3);
}

DEVICE_TEST(Construction, ChecksSizes) {
  EXPECT_ERROR(ShapeError, "(2, -3) has a negative extent", ls::zeros<int>({2, -3}, Device()));
  EXPECT_ERROR(ShapeError, "overflows", ls::zeros<int>({1 << 30, 1 << 30, 1 << 30}, Device()));
  EXPECT_ERROR(MemoryError, "overflows", ls::empty<int>({1 << 30, 1 << 30}, Device()));
  EXPECT_ERROR(ValueError, "null", ls::view(static_cast<int*>(nullptr), {3}, Device()));
  int number = 0;
  EXPECT_ERROR(ShapeError, "strides", ls::view(&number, {3}, {std::int64_t{1} << 62}, Device()));
}

DEVICE_TEST(Construction, FactoriesFollowNumPy) {
  EXPECT_VALUES(ls::tensor<double>({1, 0.5}, Device()), 1, 0.5);
  EXPECT_VALUES(ls::tensor({{1, 2, 3}, {4, 5, 6}}, Device())(ls::whole, 2), 3, 6);
  EXPECT_VALUES(ls::ones<bool>({2}, Device()), true, true);
  EXPECT_VALUES(ls::full({1, 2}, 2.5, Device()), 2.5, 2.5);
  EXPECT_VALUES(ls::arange<int>(7, 0, -3, Device()), 7, 4, 1);
  EXPECT_VALUES(ls::arange<double>(0.5, 2, 0.5, Device()), 0.5, 1, 1.5);
  EXPECT_SHAPE(ls::arange<int>(-3, Device()), 0);
  EXPECT_ERROR(ValueError, "zero", ls::arange<int>(0, 3, 0, Device()));
  EXPECT_VALUES(ls::linspace(0, 1, 5, Device()), 0, 0.25, 0.5, 0.75, 1);
  EXPECT_VALUES(ls::linspace(3, 9, 1, Device()), 3);
  EXPECT_EQ(ls::item(ls::linspace(0.1, 0.7, 50, Device())(-1)), 0.7);
}

DEVICE_TEST(Construction, RankZeroAndEmptyTensorsJustWork) {
  ls::Tensor<int, 0, Device> scalar;
  scalar += 3;
  EXPECT_VALUES(counting({2}) + scalar, 3, 4);
  EXPECT_EQ(ls::item(ls::ones<int>(std::array<int, 0>{}, Device())), 1);
  auto nothing = counting({0, 3});
  nothing = nothing + counting({3});
  EXPECT_SHAPE(nothing, 0, 3);
  EXPECT_ERROR(ShapeError, "(0, 3) has 0 elements", ls::item(nothing));
}

auto doubled(const ls::Tensor<int, 1, Device>& values) {
  const int factor = 2;
  return values * factor;
}

DEVICE_TEST(Lifetime, ExpressionsAndViewsKeepWhatTheyRead) {
  const auto lazy = doubled(tensor({1, 2, 3}));
  const auto even = counting({4})(ls::step(2));
  const auto reuses_freed_memory = tensor({9, 9, 9, 9});
  EXPECT_VALUES(lazy, 2, 4, 6);
  EXPECT_VALUES(even, 0, 2);
}

DEVICE_TEST(Lifetime, ExpressionsReadWhenEvaluated) {
  auto x = counting({2});
  const auto lazy = doubled(x);
  x = 5;
  EXPECT_VALUES(lazy, 10, 10);
}

}  // namespace

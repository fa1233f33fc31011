// The expected text is what NumPy's print() gives.
#include <gmock/gmock.h>

#include <sstream>

#include "support/device.hpp"

namespace {

template <class A>
std::string printed(const A& array) {
  std::ostringstream text;
  text << array;
  return text.str();
}

DEVICE_TEST(Print, LaysOutBlocksAndLongRows) {
  EXPECT_EQ(printed(counting({2, 2, 3})),
            "[[[ 0  1  2]\n  [ 3  4  5]]\n\n [[ 6  7  8]\n  [ 9 10 11]]]");
  EXPECT_EQ(printed(counting({26})),
            "[ 0  1  2  3  4  5  6  7  8  9 10 11 12 13 14 15 16 17 18 19 20 21 22 23\n 24 25]");
  EXPECT_EQ(printed(counting({0})), "[]");
  EXPECT_EQ(printed(tensor({true, false})), "[ True False]");
}

DEVICE_TEST(Print, ChoosesOneNotationForReals) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  EXPECT_EQ(printed(tensor({1.0, -2.5, 1.0 / 3})), "[ 1.         -2.5         0.33333333]");
  EXPECT_EQ(printed(tensor({1e-5, 1.5, 1e100})), "[1.0e-005 1.5e+000 1.0e+100]");
  EXPECT_EQ(printed(tensor({0.0, -infinity})), "[  0. -inf]");
  EXPECT_EQ(printed(ls::full(std::array<int, 0>{}, 2.0, Device())), "2.0");
}

DEVICE_TEST(Print, ReadsOnlyTheEndsOfAHugeArray) {
  EXPECT_EQ(printed(counting({2000})), "[   0    1    2 ... 1997 1998 1999]");
  EXPECT_EQ(printed(ls::broadcast_to(counting({1, 2}), {1, std::int64_t{1} << 50, 2})),
            "[[[0 1]\n  [0 1]\n  [0 1]\n  ...\n  [0 1]\n  [0 1]\n  [0 1]]]");
}

DEVICE_TEST(Explain, NamesTheFormulaTheLoopsAndEachAccess) {
  using testing::HasSubstr;
  const auto x = counting<float>({4, 20, 30});
  EXPECT_THAT(ls::explain(ls::tanh(x) * 2 + x(0)),
              testing::AllOf(HasSubstr("((tanh(a) * 2.0) + b)"), HasSubstr("loops (4, 600)"),
                             HasSubstr("a: contiguous\n"), HasSubstr("strides (0, 1)")));
  EXPECT_THAT(ls::explain(ls::transpose(x, {0, 2, 1})), HasSubstr("tiled"));
  EXPECT_THAT(ls::explain(ls::pad(x, 1)), HasSubstr("padded outside (1, 1, 1) to (5, 21, 31)"));
  // A slice that leaves out the whole border costs nothing.
  EXPECT_THAT(
      ls::explain(ls::pad(x, {{1, 1}, {0, 0}, {0, 0}}, ls::PadMode::reflect)(ls::range(1, -1))),
      HasSubstr("a: contiguous\n"));
}

}  // namespace

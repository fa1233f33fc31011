// Lines of many tiles, whose totals a GPU combines in blocks, and blocks of blocks.
#include "support/device.hpp"
#include "support/random.hpp"

namespace {

using Three = std::array<std::int64_t, 3>;

/// [outer][length][inner]: from one line a tile to the most, and across several levels of blocks.
/// Extremes cut even short lines into pieces.
constexpr Three long_shapes[] = {{1, 4'200'001, 1}, {3, 270'000, 1}, {1, 600'000, 3},
                                 {2, 9000, 70},     {1, 281, 3001},  {1, 32'768, 32},
                                 {120'000, 5, 1},   {1, 3, 200'000}, {9000, 27, 3}};

template <class T, class Check>
void for_each_shape(Check check) {
  for (const Three& shape : long_shapes) {
    SCOPED_TRACE(testing::PrintToString(shape));
    const std::vector<T> values = Random(1).moderate<T>(shape[0] * shape[1] * shape[2]);
    const auto here = ls::view(values.data(), shape);
    check(here.to(Device()), here);
  }
}

template <class T>
void check_sums() {
  for_each_shape<T>([](const auto& x, const auto& here) {
    EXPECT_EQ(ls::checksum(ls::sum(x, 1)), ls::checksum(ls::sum(here, 1)));
    EXPECT_EQ(ls::checksum(ls::cumsum(x, 1)), ls::checksum(ls::cumsum(here, 1)));
  });
}

DEVICE_TEST(LongLines, HaveTheCpusSums) {
  check_sums<float>();
  check_sums<double>();
}

DEVICE_TEST(LongLines, HaveTheCpusExtremes) {
  for_each_shape<float>([](const auto& x, const auto& here) {
    EXPECT_EQ(ls::checksum(ls::argmax(x, 1)), ls::checksum(ls::argmax(here, 1)));
    EXPECT_EQ(ls::checksum(ls::min(ls::cast<std::int16_t>(x * 100), 1)),
              ls::checksum(ls::min(ls::cast<std::int16_t>(here * 100), 1)));
  });
}

/// A quarter of the first rows is masked, and one row wholly. The others' terms span more and more
/// orders of magnitude, until some underflow; the last two have a NaN and an infinity.
template <class T, class Check>
void for_masked_rows(Check check) {
  constexpr T infinity = std::numeric_limits<T>::infinity();
  for (const auto [rows, length] :
       {std::array{40, 100}, {40, 4096}, {40, 4100}, {24, 16'384}, {256, 20'000}}) {
    SCOPED_TRACE(length);
    Random random(3);
    std::vector<T> values;
    for (int at = 0; at < rows * length; ++at) {
      const int row = at / length;
      const bool is_masked = row == 1 || (row < 12 && random.one_in(4));
      const auto share = static_cast<T>(random.between(0, 1 << 20)) / (1 << 20);
      values.push_back(is_masked ? -infinity : share * static_cast<T>(1 << row % 11));
    }
    values.back() = infinity;
    values.end()[-1 - length] = std::numeric_limits<T>::quiet_NaN();
    const auto here = ls::view(values.data(), {rows, length, 1});
    check(here.to(Device()), here);
  }
}

DEVICE_TEST(LongLines, HaveTheCpusRowResultsUnderMasks) {
  const auto check_softmax = [](const auto& x, const auto& here) {
    EXPECT_EQ(ls::checksum(ls::softmax(x, 1)), ls::checksum(ls::softmax(here, 1)));
  };
  for_masked_rows<double>(check_softmax);
  for_masked_rows<float>([&](const auto& x, const auto& here) {
    check_softmax(x, here);
    EXPECT_EQ(ls::checksum(ls::log_softmax(x, 1)), ls::checksum(ls::log_softmax(here, 1)));
    EXPECT_EQ(ls::checksum(ls::logsumexp(x, 1)), ls::checksum(ls::logsumexp(here, 1)));
  });
}

DEVICE_TEST(LongLines, PutTheirTotalsInPlaceFromAnyLayout) {
  const std::vector<float> values = Random(2).moderate<float>(700 * 30 * 6 * 5);
  const auto here = ls::view(values.data(), {700, 30, 6, 5});
  const auto x = here.to(Device());
  EXPECT_EQ(ls::checksum(ls::sum(ls::transpose(x, {0, 3, 1, 2}), 0)),
            ls::checksum(ls::sum(ls::transpose(here, {0, 3, 1, 2}), 0)));
  EXPECT_EQ(ls::checksum(ls::sum(ls::transpose(x), -1)),
            ls::checksum(ls::sum(ls::transpose(here), -1)));
}

}  // namespace

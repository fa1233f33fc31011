// Whatever blocks the CPU takes, and however it turns them, each line has the bits of the one tree.
#include <cmath>
#include <numeric>

#include "support.hpp"
#include "support/tree.hpp"

namespace {

/// Calls check(a line's values, the position of its first element) on some lines along an axis.
template <class T, class Check>
void for_some_lines(Chain<T, 3>& chain, std::size_t axis, Check check) {
  for (int count = 0; count < 6; ++count) {
    const std::int64_t last = size_of(chain.naive.shape) - 1;
    Position first =
        position_of(count == 0 ? last : chain.random.between(0, last), chain.naive.shape);
    std::vector<T> line;
    for (first[axis] = 0; first[axis] < chain.naive.shape[axis]; ++first[axis]) {
      line.push_back(static_cast<T>(chain.naive.at(first)));
    }
    first[axis] = 0;
    check(line, first);
  }
}

template <class T>
void check_sums_and_scans() {
  for_large_views<T, 3>(40, [](auto& chain, const auto& view) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      on_each_isa([&] {
        const auto totals = ls::sum(view, axis, ls::keepdims);
        const auto prefixes = ls::cumsum(view, axis);
        for_some_lines(chain, axis, [&](const std::vector<T>& line, Position at) {
          ASSERT_EQ(totals(at[0], at[1], at[2]), tree(line.data(), line.size(), std::plus<>()));
          for (std::size_t count = line.size(); count > 0; count -= 1 + count / 3) {
            at[axis] = static_cast<std::int64_t>(count) - 1;
            ASSERT_EQ(prefixes(at[0], at[1], at[2]), tree(line.data(), count, std::plus<>()));
          }
        });
      });
    }
  });
}

TEST(CpuLines, SumAndScanAnyStrides) {
  check_sums_and_scans<float>();
  check_sums_and_scans<double>();
}

/// Calls check(an array, one of its lines along axis 1, its outer and inner place) for the lengths
/// and row sizes at which registers are shared in another way.
template <class T, class Check>
void for_short_and_narrow(const std::vector<T>& values, Check check) {
  for (const std::int64_t length : {1, 2, 3, 4, 5, 7, 8, 9, 12, 16, 17, 31, 33, 40, 65, 129, 300}) {
    for (const std::int64_t inner : {1, 2, 3, 4, 5, 8, 9, 17, 47, 70}) {
      const std::int64_t outer = 5000 / (length * inner) + 2;
      const auto dense = ls::view(values.data(), {outer, length, inner});
      const auto cropped =
          ls::view(values.data(), {outer, length, inner}, {length * inner + 3, inner, 1});
      for (const auto& x :
           {dense, cropped, ls::flip(dense, 0), ls::flip(dense, 1), ls::flip(dense, 2),
            ls::view(values.data(), {outer, length, inner}, {1, outer, outer * length})}) {
        SCOPED_TRACE(testing::PrintToString(x.shape()) + testing::PrintToString(x.strides()));
        on_each_isa([&] {
          const auto check_line = check(x);
          for (const std::int64_t at : {std::int64_t{0}, outer * inner / 3, outer * inner - 1}) {
            check_line(ls::to_vector(x(at / inner, ls::whole, at % inner)), at / inner, at % inner);
          }
        });
        ASSERT_FALSE(testing::Test::HasFailure());
      }
    }
  }
}

constexpr std::int64_t enough_values = 50'000;

template <class T>
void check_short_sums() {
  for_short_and_narrow(Random(2).moderate<T>(enough_values), [](const auto& x) {
    return [totals = ls::sum(x, 1), prefixes = ls::cumsum(x, 1)](const auto& line, auto outer,
                                                                 auto inner) {
      EXPECT_EQ(totals(outer, inner), tree(line.data(), line.size(), std::plus<>()));
      for (std::size_t count = line.size(); count > 0; count -= 1 + count / 8) {
        EXPECT_EQ(prefixes(outer, count - 1, inner), tree(line.data(), count, std::plus<>()));
      }
    };
  });
}

TEST(CpuLines, SumAndScanShortLinesAndNarrowRows) {
  check_short_sums<float>();
  check_short_sums<double>();
}

template <class T>
void check_short_extremes() {
  for_short_and_narrow(Random(3).many<T>(enough_values), [](const auto& x) {
    return [least = ls::min(x, 1), most = ls::max(x, 1)](const auto& line, auto outer, auto inner) {
      EXPECT_EQ(least(outer, inner), std::ranges::min(line));
      EXPECT_EQ(most(outer, inner), std::ranges::max(line));
    };
  });
}

TEST(CpuLines, FindTheExtremesOfNarrowIntegers) {
  check_short_extremes<std::uint8_t>();
  check_short_extremes<std::int16_t>();
}

/// Each pool makes another of the candidates win: no value is negative, all are, or a few are NaN.
template <class T>
void check_real_extremes() {
  Random random(5);
  const T nan = std::numeric_limits<T>::quiet_NaN();
  const T infinity = std::numeric_limits<T>::infinity();
  for (const auto& [common, rare] : {std::pair{T{2}, std::array{T{0}, infinity, -nan}},
                                     {T{-2}, {-T{0}, -infinity, nan}},
                                     {T{0}, {-T{0}, -T{0}, -T{0}}},
                                     {-T{0}, {T{0}, T{0}, T{0}}}}) {
    std::vector<T> values(enough_values);
    for (T& value : values) {
      value = random.one_in(100) ? rare[random.bits() % 3]
                                 : common * static_cast<T>(random.between(1, 999));
    }
    for_short_and_narrow(values, [&](const auto& x) {
      return [&, least = ls::min(x, 1), most = ls::max(x, 1)](const auto& line, auto outer,
                                                              auto inner) {
        const bool has_nan = std::ranges::any_of(line, [](T value) { return std::isnan(value); });
        const auto [low, high] =
            std::ranges::minmax(line, [](T a, T b) { return std::is_lt(std::strong_order(a, b)); });
        EXPECT_TRUE(std::is_eq(std::strong_order(least(outer, inner), has_nan ? nan : low)));
        EXPECT_TRUE(std::is_eq(std::strong_order(most(outer, inner), has_nan ? nan : high)));
      };
    });
  }
}

TEST(CpuLines, FindTheExtremesOfRealsAmongZerosAndNansOfEitherSign) {
  check_real_extremes<float>();
  check_real_extremes<double>();
}

/// Calls check(a view of [runs][outer][length][inner] with gaps between all of those, its lines)
/// for pitches of either sign. The gaps hold a value that would spoil any result.
template <class T, class Check>
void for_gaps(const std::vector<T>& values, T spoiler, Check check) {
  Random random(6);
  for (int round = 0; round < 400 && !testing::Test::HasFailure(); ++round) {
    const auto some = [&](int bits) { return random.between(1, 1 << random.between(0, bits)); };
    std::array<std::int64_t, 4> shape{1, some(6), some(8), some(5)};
    shape[0] =
        random.between(1, std::max<std::int64_t>(8000 / (shape[1] * shape[2] * shape[3]), 1));
    std::array<std::int64_t, 4> strides{};
    std::int64_t first = 0;
    std::int64_t span = 1;
    for (std::size_t axis = 4; axis-- > 0;) {
      const std::int64_t pitch = span + (axis < 3 && random.one_in(2) ? some(4) : 0);
      strides[axis] = random.one_in(3) ? -pitch : pitch;
      first += strides[axis] < 0 ? (shape[axis] - 1) * pitch : 0;
      span = shape[axis] * pitch;
    }
    std::vector<T> memory(static_cast<std::size_t>(span), spoiler);
    std::vector<std::vector<T>> lines(static_cast<std::size_t>(shape[0] * shape[1] * shape[3]));
    for (std::int64_t at = 0; at < std::ssize(lines) * shape[2]; ++at) {
      const std::int64_t line = at / shape[2];
      const T value = values.data()[at % std::ssize(values)];
      memory.data()[first + line / shape[3] / shape[1] * strides[0] +
                    line / shape[3] % shape[1] * strides[1] + at % shape[2] * strides[2] +
                    line % shape[3] * strides[3]] = value;
      lines.data()[line].push_back(value);
    }
    SCOPED_TRACE(testing::PrintToString(shape) + testing::PrintToString(strides));
    check(ls::view(std::as_const(memory).data() + first, shape, strides), lines);
  }
}

template <class Result, class T, class Reduce, class Reference>
void check_with_gaps(const std::vector<T>& values, T spoiler, Reduce reduce, Reference reference) {
  for_gaps(values, spoiler, [&](const auto& x, const auto& lines) {
    std::vector<Result> wanted(lines.size());
    std::ranges::transform(lines, wanted.begin(), reference);
    on_each_isa([&] { EXPECT_TRUE(ls::to_vector(reduce(x)) == wanted); });
  });
}

TEST(CpuLines, SumEveryLineBetweenGapsInEitherDirection) {
  const auto sum = [](const auto& x) { return ls::sum(x, 2); };
  const auto plain = [](const auto& line) { return tree(line.data(), line.size(), std::plus<>()); };
  check_with_gaps<float>(Random(7).moderate<float>(9973), std::nanf(""), sum, plain);
  check_with_gaps<double>(Random(7).moderate<double>(9973), std::nan(""), sum, plain);
}

template <class T>
void check_narrow_sums(T spoiler) {
  const auto plain = [](const auto& line) {
    return std::accumulate(line.begin(), line.end(), std::int64_t{0});
  };
  const std::vector<T> values = Random(7).many<T>(9973);
  check_with_gaps<std::int64_t>(
      values, spoiler, [](const auto& x) { return ls::sum(ls::cast<std::int64_t>(x), 2); }, plain);
  check_with_gaps<double>(
      values, spoiler, [](const auto& x) { return ls::mean(x, 2); },
      [&](const auto& line) {
        return static_cast<double>(plain(line)) / static_cast<double>(line.size());
      });
}

TEST(CpuLines, SumNarrowIntegersBetweenGaps) {
  check_narrow_sums<std::uint8_t>(255);
  check_narrow_sums<std::int16_t>(-32768);
}

TEST(CpuLines, SumNarrowIntegersPastWhat32BitsHold) {
  const auto x = ls::full<std::uint16_t>({1'200'000}, 65535, ls::Cpu(2));
  for (const std::int64_t inner : {1, 3, 16, 50, 3000, 40'000}) {
    const std::int64_t length = x.size() / inner - 1;
    const auto rows = ls::reshape(x, {length + 1, inner})(ls::range(1, ls::none));
    on_each_isa([&] {
      EXPECT_TRUE(ls::item(ls::all(ls::sum(rows, 0) == 65535 * length))) << inner;
      EXPECT_TRUE(ls::item(ls::all(ls::sum(rows > 0, 0) == length))) << inner;
    });
  }
  for (std::int64_t length = 1 << 14; length <= 1 << 18; length *= 2) {
    EXPECT_EQ(ls::item(ls::sum(x(ls::range(0, length)))), 65535 * length);
  }
}

TEST(CpuLines, CountEveryByteThatIsNotZeroAsOneTruth) {
  const std::vector<std::uint8_t> bytes = Random(6).many<std::uint8_t>(5000);
  const auto truths = ls::view(reinterpret_cast<const bool*>(bytes.data()), {5000});
  on_each_isa([&] { EXPECT_EQ(ls::item(ls::sum(truths)), 5000 - std::ranges::count(bytes, 0)); });
}

TEST(CpuLines, SumSlidingWindowsInTheirOwnOrder) {
  const auto values = Random(6).moderate<float>(std::int64_t{40} * 700);
  const auto windows = ls::sliding_window(ls::view(values.data(), {40, 700}), {3, 5});
  on_each_isa([&] {
    EXPECT_EQ(ls::checksum(ls::sum(windows, {2, 3})),
              ls::checksum(ls::sum(ls::eval(windows), {2, 3})));
  });
}

TEST(CpuLines, ConvolveAsTheyWouldSumTheProducts) {
  const auto values = Random(6).moderate<float>(120'000);
  for (const auto [columns, high, wide] :
       {std::array{66, 3, 3}, {700, 1, 3}, {700, 5, 5}, {3000, 3, 3}, {100, 31, 31}, {300, 4, 2}}) {
    const auto image = ls::view(values.data(), {120'000 / columns / (high > 9 ? 20 : 1), columns});
    const auto products =
        ls::sliding_window(image, {high, wide}) * ls::view(values.data(), {high, wide});
    const std::uint64_t wanted = ls::checksum(ls::sum(ls::eval(products), {2, 3}));
    on_each_isa([&] { EXPECT_EQ(ls::checksum(ls::sum(products, {2, 3})), wanted) << columns; });
  }
}

TEST(CpuLines, FindEveryExtremeBetweenGapsInEitherDirection) {
  const auto below = []<class T>(T spoiler) {
    std::vector<T> values = Random(8).many<T>(9973);
    std::ranges::replace(values, spoiler, T{0});
    return values;
  };
  const auto most = [](const auto& x) { return ls::max(x, 2); };
  const auto plain = [](const auto& line) { return std::ranges::max(line); };
  check_with_gaps<std::uint8_t, std::uint8_t>(below(std::uint8_t{255}), 255, most, plain);
  check_with_gaps<std::int16_t, std::int16_t>(below(std::int16_t{32767}), 32767, most, plain);
  check_with_gaps<std::int64_t>(
      Random(7).moderate<float>(9973), std::nanf(""),
      [](const auto& x) { return ls::argmax(x, 2); },
      [](const auto& line) { return std::ranges::max_element(line) - line.begin(); });
}

TEST(CpuLines, FindTheFirstPlaceAmongTiesInfinitiesAndNans) {
  Random random(4);
  const float infinity = std::numeric_limits<float>::infinity();
  const std::array rare{std::numeric_limits<float>::quiet_NaN(), infinity, -infinity};
  std::vector<float> values(enough_values);
  for (float& value : values) {
    value = random.one_in(150) ? rare[random.bits() % 3]
                               : std::array{-1.0F, -0.0F, 0.0F}[random.bits() % 3];
  }
  for_short_and_narrow(values, [](const auto& x) {
    return [places = ls::argmax(x, 1)](const auto& line, auto outer, auto inner) {
      const auto nan = std::ranges::find_if(line, [](float value) { return std::isnan(value); });
      EXPECT_EQ(places(outer, inner),
                (nan != line.end() ? nan : std::ranges::max_element(line)) - line.begin());
    };
  });
}

TEST(CpuLines, FindTheFirstGreatestInAnyStrides) {
  for_large_views<float, 3>(40, [](auto& chain, const auto& view) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      on_each_isa([&] {
        const auto places = ls::argmax(view, axis, ls::keepdims);
        for_some_lines(chain, axis, [&](const std::vector<float>& line, const Position& at) {
          ASSERT_EQ(places(at[0], at[1], at[2]), std::ranges::max_element(line) - line.begin());
        });
      });
    }
  });
}

TEST(CpuLines, RowKernelsTakeAnyStrides) {
  for_large_views<float, 3>(30, [](auto& /*chain*/, const auto& view) {
    for (int axis = 0; axis < 3; ++axis) {
      const auto shift = ls::max(view, axis, ls::keepdims);
      const auto terms = ls::eval(ls::exp(view - shift));
      const auto total = ls::sum(terms, axis, ls::keepdims);
      ASSERT_EQ(ls::checksum(ls::softmax(view, axis)), ls::checksum(terms / total));
      ASSERT_EQ(ls::checksum(ls::logsumexp(view, axis, ls::keepdims)),
                ls::checksum(ls::log(total) + shift));
    }
  });
}

TEST(CpuLines, ReduceAFormulaAsTheyDoItsValues) {
  Random random(9);
  const auto values = random.moderate<float>(300'000);
  for (int round = 0; round < 150 && !HasFailure(); ++round) {
    const std::int64_t inner = random.one_in(2) ? 1 : random.between(1, 1 << random.between(1, 9));
    // Lengths at, and just past, the multiples at which portions end.
    const std::int64_t length = std::min((random.between(1, 5) << random.between(1, 15)) +
                                             random.between(0, 5) * random.between(0, 1),
                                         300'000 / inner);
    const std::int64_t outer = random.between(1, 300'000 / (length * inner));
    const auto x = ls::view(values.data(), {outer, length, inner}, ls::Cpu(1 + round % 3));
    const auto formula = x * x(0) + 1;
    const auto computed = ls::eval(formula);
    SCOPED_TRACE(testing::PrintToString(x.shape()));
    on_each_isa([&] {
      EXPECT_EQ(ls::checksum(ls::sum(formula, 1)), ls::checksum(ls::sum(computed, 1)));
      EXPECT_EQ(ls::checksum(ls::max(formula, 1)), ls::checksum(ls::max(computed, 1)));
    });
  }
}

/// The stored values are summed by other loops. NaNs must come out canonical, and -0 as it is.
template <class T>
void check_summed_formulas() {
  Random random(10);
  std::vector<float> values = random.moderate<float>(600'000);
  values[77] = -std::nanf("");
  for (int round = 0; round < 150 && !testing::Test::HasFailure(); ++round) {
    const auto some = [&](int least, int bits) {
      return random.between(1, 1 << random.between(0, bits)) * (random.one_in(3) ? 16 : 1) + least;
    };
    const std::int64_t inner = random.one_in(3) ? 1 : some(16, 10);
    const std::int64_t length = std::min(some(inner == 1 ? 32 : 1, 12), 200'000 / inner);
    const std::int64_t outer =
        random.between(1, std::min<std::int64_t>(200'000 / (length * inner), 40));
    const std::int64_t pitch = inner + (inner == 1 ? 0 : random.between(0, 2));
    const auto gapped =
        ls::view(values.data(), {outer, length, inner},
                 {length * pitch + random.between(0, 1), pitch, 1}, ls::Cpu(1 + round % 3));
    const auto x = random.one_in(2) ? gapped : ls::flip(gapped, inner == 1 ? 0 : 1);
    // The second operand is broadcast along any of the axes.
    const auto or_one = [&](std::int64_t extent) { return random.one_in(3) ? 1 : extent; };
    const auto y =
        ls::eval(ls::view(values.data() + 99, {or_one(outer), or_one(length), or_one(inner)}) > 0);
    const auto formula = ls::where(y, ls::cast<T>(x) * T{3}, -T{0});
    const auto computed = ls::eval(formula);
    SCOPED_TRACE(testing::PrintToString(std::tuple(x.shape(), x.strides(), y.shape())));
    on_each_isa([&] {
      const auto found = ls::to_vector(ls::sum(formula, 1));
      const auto wanted = ls::to_vector(ls::sum(computed, 1));
      EXPECT_EQ(std::memcmp(found.data(), wanted.data(), wanted.size() * sizeof(T)), 0);
    });
  }
}

TEST(CpuLines, SumAShortFormulaWhereItsSourcesLie) {
  check_summed_formulas<float>();
  check_summed_formulas<double>();
}

TEST(CpuLines, TakeSeveralSegmentsOfNarrowAndWideRows) {
  for (const auto [length, inner] :
       {std::array{600'001, 1}, {4'500'001, 1}, {100'003, 7}, {1'030, 1'100}}) {
    const auto values = Random(1).moderate<float>(length * inner);
    const auto x = ls::view(values.data(), {length, inner}, ls::Cpu(3));
    const auto line = ls::to_vector(x(ls::whole, -1));
    EXPECT_EQ(ls::sum(x, 0)(-1), tree(line.data(), line.size(), std::plus<>()));
    EXPECT_EQ(ls::argmin(x, 0)(-1), std::ranges::min_element(line) - line.begin());
    EXPECT_EQ(ls::cumsum(x, 0)(-1, -1), tree(line.data(), line.size(), std::plus<>()));
  }
}

}  // namespace

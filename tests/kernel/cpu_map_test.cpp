// Cells, squares and tiles move every element to its place, and touch no other.
#include "support.hpp"

namespace {

/// Assigns to a part of a tensor that may be turned, stepped and flipped, and checks all the
/// tensor.
template <class T, class A>
void check_assignment(const A& array, const std::vector<double>& wanted, Random& random) {
  const auto axis = random.between(0, A::rank - 1);
  const std::int64_t step = std::array{1, 1, 1, -1, 2, -3}[random.bits() % 6];
  auto room = ls::moveaxis(array, axis, -1).shape();
  room.back() = room.back() * std::abs(step) + random.between(0, 1);
  auto storage = ls::zeros<T>(room);
  auto part = storage(ls::ellipsis, ls::step(step));
  auto target =
      ls::moveaxis(part(ls::ellipsis, ls::range(0, array.shape().data()[axis])), -1, axis);
  target(ls::ellipsis) = array;
  ASSERT_TRUE(std::ranges::equal(ls::to_vector(target), wanted)) << ls::explain(array);
  target = 0;
  ASSERT_EQ(std::count(storage.data(), storage.data() + storage.size(), 0), storage.size());
}

template <class T, int Rank, class Program>
void check_program(Program program) {
  for_large_views<T, Rank>(30, [&](auto& chain, const auto& view) {
    const auto array = program(chain, view);
    if (is_workable(array)) {
      const std::vector<double> wanted = chain.naive.values();
      on_each_isa([&] { check_assignment<T>(array, wanted, chain.random); });
    }
  });
}

template <class Program>
void check_each_size(Program program) {
  check_program<std::uint8_t, 3>(program);
  check_program<std::int16_t, 2>(program);
  check_program<float, 4>(program);
  check_program<double, 3>(program);
}

TEST(CpuMap, CopiesAnyStrides) {
  check_each_size([](auto& /*chain*/, const auto& view) { return view; });
}

TEST(CpuMap, CopiesPadsInAnyMode) {
  check_each_size([](auto& chain, const auto& view) { return chain.pad_any_mode(view); });
}

TEST(CpuMap, CombinesOperandsThatDisagreeOnTheirOrder) {
  check_program<float, 3>(
      [](auto& chain, const auto& view) { return chain.add_broadcast(chain.pad_constant(view)); });
  check_program<std::uint8_t, 3>(
      [](auto& chain, const auto& view) { return chain.rearrange(chain.add_broadcast(view)); });
}

TEST(CpuMap, FollowsReshapesRepeatsAndTiles) {
  check_program<float, 3>([](auto& chain, const auto& view) { return chain.reshape(view); });
  check_program<float, 3>([](auto& chain, const auto& view) { return chain.cycle(view); });
}

TEST(CpuMap, CopiesEachPartOfAConcatenation) {
  const auto joined = [](auto& chain, const auto& view) { return chain.concatenate(view); };
  check_program<std::uint8_t, 3>(joined);
  check_program<float, 3>(
      [&](auto& chain, const auto& view) { return chain.rearrange(joined(chain, view)); });
}

TEST(CpuMap, JoinsInterleavedPartsInSeveralSlabs) {
  constexpr std::int64_t rows = 400'000;
  const auto x = ls::eval(ls::reshape(ls::arange<int>(4 * rows), {rows, 4}));
  const auto columns = [&](int first, int end) { return x(ls::whole, ls::range(first, end)); };
  EXPECT_EQ(ls::checksum(ls::eval(ls::concatenate(columns(0, 1), columns(1, 3), columns(3, 4), 1))),
            ls::checksum(x));
}

TEST(CpuMap, ReshapesFromOnePermutationIntoAnotherInSeveralSlabs) {
  const auto x = ls::eval(ls::reshape(ls::arange<int>(301 * 7 * 433), {301, 7, 433}));
  for (const std::array<int, 3> order : {std::array{2, 1, 0}, {1, 0, 2}, {0, 2, 1}}) {
    const auto source = ls::flip(ls::transpose(x, order), 1);
    const std::vector<int> wanted = ls::to_vector(source * 3);
    auto room = ls::zeros<int>({7, 301, 433});
    auto target = ls::transpose(room, {2, 0, 1});
    target(ls::ellipsis) = ls::reshape(source, target.shape()) * 3;
    EXPECT_TRUE(ls::to_vector(target) == wanted);
  }
}

TEST(CpuMap, ReshapesIntoATargetWhoseFastestAxisIsTheFirst) {
  constexpr std::int64_t middle = 150'001;
  const auto x = ls::eval(ls::reshape(ls::arange<std::int64_t>(2 * middle * 11), {2, middle, 11}));
  const auto source = ls::flip(x, 1);
  auto room = ls::zeros<std::int64_t>({2, middle, 11});
  auto target = ls::transpose(room);
  target(ls::ellipsis) = ls::reshape(source, target.shape()) * 3;
  EXPECT_TRUE(ls::to_vector(target) == ls::to_vector(source * 3));
}

TEST(CpuMap, TransposesPixelsAndShortAxesOfEverySize) {
  const auto check = []<class T>(T /*type*/, std::int64_t depth) {
    const auto values = Random(5).many<T>(70 * 131 * depth);
    const auto x = ls::view(values.data(), {70, 131, depth});
    for (const std::array<int, 3> order :
         {std::array{1, 0, 2}, {2, 0, 1}, {0, 2, 1}, {2, 1, 0}, {1, 2, 0}}) {
      const auto turned = ls::flip(ls::transpose(x, order), 2);
      on_each_isa([&] {
        const auto copy = ls::eval(turned);
        const T* next = copy.data();
        const auto [strides, shape] = std::pair(turned.strides(), turned.shape());
        std::int64_t wrong = 0;
        for (std::int64_t row = 0; row < shape[0] * shape[1]; ++row) {
          const T* const first =
              turned.data() + row / shape[1] * strides[0] + row % shape[1] * strides[1];
          for (std::int64_t column = 0; column < shape[2]; ++column) {
            wrong += *next++ == first[column * strides[2]] ? 0 : 1;
          }
        }
        EXPECT_EQ(wrong, 0) << ls::explain(turned);
      });
    }
  };
  for (const std::int64_t depth : {2, 3, 4, 5, 7, 8, 9, 13, 17}) {
    check(std::uint8_t{}, depth);
    check(std::int16_t{}, depth);
    check(std::int32_t{}, depth);
    check(std::int64_t{}, depth);
  }
}

TEST(CpuMap, SwapsTheOuterAxesOfShortPaddedRows) {
  for (const std::int64_t depth : {5, 6, 11, 20}) {
    const auto x = ls::eval(ls::reshape(ls::arange<int>(257 * 131 * depth), {257, 131, depth}));
    const auto padded =
        ls::pad(ls::transpose(x, {1, 0, 2}), {{0, 0}, {0, 0}, {depth % 2, 0}}, ls::PadMode::edge);
    on_each_isa([&] {
      const std::vector<int> values = ls::to_vector(padded);
      const std::int64_t row = depth + depth % 2;
      std::int64_t wrong = 0;
      for (std::int64_t at = 0; at < std::ssize(values); ++at) {
        const std::int64_t place = std::max<std::int64_t>(at % row - depth % 2, 0);
        wrong +=
            values.data()[at] == (at / row % 257 * 131 + at / row / 257) * depth + place ? 0 : 1;
      }
      EXPECT_EQ(wrong, 0) << ls::explain(padded);
    });
  }
}

TEST(CpuMap, AddsALongSteppedRowToEachRow) {
  constexpr std::int64_t columns = 9001;
  const auto x = ls::eval(ls::reshape(ls::arange<int>(13 * columns), {13, columns}));
  const auto row = ls::arange<int>(3 * columns);
  const std::vector<int> sums = ls::to_vector(x + row(ls::step(3)));
  std::int64_t wrong = 0;
  for (std::int64_t at = 0; at < std::ssize(sums); ++at) {
    wrong += sums.data()[at] == at + at % columns * 3 ? 0 : 1;
  }
  EXPECT_EQ(wrong, 0);
}

TEST(CpuMap, TakesTheSameColumnsFromEachPatchOfPaddedRows) {
  constexpr std::int64_t columns = 300;
  const auto x = ls::eval(ls::reshape(ls::arange<int>(1, 100 * columns + 1), {100, columns}));
  const auto picks = ls::random::integers<int>({columns}, 0, columns, 1);
  const auto rows = ls::arange<int>(-30, 130)(ls::whole, ls::newaxis);
  const auto wanted = ls::where((rows >= 0) & (rows < 100), rows * columns + picks + 1, 0);
  on_each_isa([&] {
    EXPECT_TRUE(ls::array_equal(ls::take(x, picks, 1), wanted(ls::range(30, 130))));
    EXPECT_TRUE(ls::array_equal(ls::pad(ls::take(x, picks, 1), {{30, 30}, {0, 0}}), wanted));
  });
}

TEST(CpuMap, StreamsTilesWhoseRowsStartAnywhere) {
  const std::int64_t rows = 1801;
  const std::int64_t columns = 1777;
  const auto x = ls::eval(ls::reshape(ls::arange<double>(rows * columns), {rows, columns}));
  const auto turned = ls::to_vector(ls::transpose(x));
  std::int64_t right = 0;
  for (std::int64_t at = 0; at < rows * columns; ++at) {
    const std::int64_t origin = at % rows * columns + at / rows;
    right += turned.data()[at] == static_cast<double>(origin) ? 1 : 0;
  }
  EXPECT_EQ(right, rows * columns);
}

/// A large job stores each patch while it computes the next, which one row alone never does.
TEST(CpuMap, StreamsWhatEachRowGivesAlone) {
  constexpr std::int64_t rows = 2003;
  constexpr std::int64_t columns = 1601;
  const auto x = ls::eval(ls::reshape(ls::arange<double>(rows * columns), {rows, columns}));
  auto storage = ls::zeros<double>({rows, columns + 3});
  const auto check = [&](const auto& array) {
    on_each_isa([&] {
      storage = 0;
      storage(ls::whole, ls::range(1, -2)) = array;
      std::int64_t right = 0;
      for (std::int64_t row = 0; row < rows; ++row) {
        const auto alone = ls::eval(array(row));
        const double* const stored = &storage(row, 1);
        right += std::equal(stored, stored + columns, alone.data()) && stored[-1] == 0 &&
                         stored[columns] == 0
                     ? 1
                     : 0;
      }
      EXPECT_EQ(right, rows) << ls::explain(array);
    });
  };
  const auto shifted = ls::pad(x, 2)(ls::range(0, rows), ls::range(1, columns + 1));
  const auto turned = ls::transpose(ls::reshape(x, {columns, rows}));
  check(ls::cbrt(x) * x(0));
  check(shifted + x);
  check(x(ls::whole, ls::step(-1)));
  check(turned * turned + 1);
}

}  // namespace

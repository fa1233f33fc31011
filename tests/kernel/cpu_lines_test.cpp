// Whatever blocks the CPU takes, and however it turns them, each line has the bits of the one tree.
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

TEST(CpuLines, TakeSeveralSegmentsOfNarrowAndWideRows) {
  for (const auto [length, inner] : {std::array{600'001, 1}, {100'003, 7}, {1'030, 1'100}}) {
    const auto values = Random(1).moderate<float>(length * inner);
    const auto x = ls::view(values.data(), {length, inner}, ls::Cpu(3));
    const auto line = ls::to_vector(x(ls::whole, -1));
    EXPECT_EQ(ls::sum(x, 0)(-1), tree(line.data(), line.size(), std::plus<>()));
    EXPECT_EQ(ls::argmin(x, 0)(-1), std::ranges::min_element(line) - line.begin());
    EXPECT_EQ(ls::cumsum(x, 0)(-1, -1), tree(line.data(), line.size(), std::plus<>()));
  }
}

}  // namespace

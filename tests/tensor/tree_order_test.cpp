// Reductions, scans and row kernels have the bits of one fixed tree, whatever kernel runs them.
#include <numeric>

#include "support/device.hpp"
#include "support/random.hpp"
#include "support/tree.hpp"

namespace {

using Shape = std::array<std::size_t, 3>;

/// [outer][length][inner], on both sides of each size at which a kernel changes its method.
constexpr Shape shapes[] = {{1, 1, 1},     {700, 3, 1},   {300, 16, 1},  {70, 100, 1},
                            {9, 129, 1},   {5, 1025, 1},  {3, 4096, 1},  {2, 4097, 1},
                            {1, 70001, 1}, {1, 17000, 3}, {400, 5, 3},   {3, 200, 7},
                            {2, 3, 2100},  {2, 130, 33},  {1, 2500, 17}, {2, 513, 260},
                            {1, 4500, 40}, {40, 1, 20},   {3, 12292, 1}};

/// Calls check(line, its outer index, its inner index) for some lines of an array.
template <class T, class Check>
void for_some_lines(const std::vector<T>& values, const Shape& shape, Check check) {
  const auto [outer, length, inner] = shape;
  for (std::size_t line = outer * inner; line > 0; line -= std::min(line, 1 + outer * inner / 23)) {
    std::vector<T> picked(length);
    for (std::size_t at = 0; at < length; ++at) {
      picked[at] = values[((line - 1) / inner * length + at) * inner + (line - 1) % inner];
    }
    check(picked, (line - 1) / inner, (line - 1) % inner);
  }
}

template <class T, class Draw, class Op, class Reduce, class Scan>
void check_tree(Draw draw, Op op, Reduce reduce, Scan scan) {
  for (const Shape& shape : shapes) {
    SCOPED_TRACE(testing::PrintToString(shape));
    const std::vector<T> values = draw(static_cast<std::int64_t>(shape[0] * shape[1] * shape[2]));
    const auto x = ls::view(values.data(), shape).to(Device());
    const auto totals = reduce(x).to(ls::Cpu());
    const auto prefixes = scan(x).to(ls::Cpu());
    for_some_lines(
        values, shape, [&](const std::vector<T>& line, std::size_t outer, std::size_t inner) {
          ASSERT_EQ(totals(outer, inner), tree(line.data(), line.size(), op));
          for (std::size_t count = line.size(); count > 0; count -= 1 + count / 9) {
            ASSERT_EQ(prefixes(outer, count - 1, inner), tree(line.data(), count, op)) << count;
          }
        });
  }
}

DEVICE_TEST(TreeOrder, HoldsForSums) {
  check_tree<float>([](std::int64_t count) { return Random(1).moderate<float>(count); },
                    std::plus<>(), [](const auto& x) { return ls::sum(x, 1); },
                    [](const auto& x) { return ls::cumsum(x, 1); });
}

DEVICE_TEST(TreeOrder, IsFreeForSumsOfBytes) {
  for (const Shape& shape : shapes) {
    SCOPED_TRACE(testing::PrintToString(shape));
    const auto values =
        Random(1).many<std::int8_t>(static_cast<std::int64_t>(shape[0] * shape[1] * shape[2]));
    const auto totals = ls::sum(ls::view(values.data(), shape).to(Device()), 1).to(ls::Cpu());
    for_some_lines(values, shape, [&](const auto& line, std::size_t outer, std::size_t inner) {
      ASSERT_EQ(totals(outer, inner), std::accumulate(line.begin(), line.end(), std::int64_t{0}));
    });
  }
}

/// Composes maps x -> a x + b, held as a above b: associative, but it does not commute.
struct Compose {
  template <class P>
  LOCKSTEP_FUNCTION P operator()(const P& first, const P& second) const {
    const P factor = second >> 32;
    return (factor * (first >> 32)) << 32 | ((factor * first + second) & 0xffffffffU);
  }
};

DEVICE_TEST(TreeOrder, KeepsTheOperandsOfAFunctorInOrder) {
  constexpr std::uint64_t identity = std::uint64_t{1} << 32;
  const auto draw = [](std::int64_t count) {
    std::vector<std::uint64_t> maps = Random(2).many<std::uint64_t>(count);
    for (std::uint64_t& map : maps) {
      map |= identity;  // An odd factor never forgets.
    }
    return maps;
  };
  check_tree<std::uint64_t>(
      draw, Compose{}, [&](const auto& x) { return ls::reduce(Compose{}, x, identity, 1); },
      [&](const auto& x) { return ls::scan(Compose{}, x, identity, 1); });
}

DEVICE_TEST(TreeOrder, IgnoresLayout) {
  const auto values = on_device(Random(3).moderate<float>(37 * 50 * 61 + 1));
  const auto x = ls::view(values.data() + 1, {37, 50, 61}, Device());
  const auto check = [](const auto& strided) {
    const auto dense = ls::eval(strided);
    EXPECT_EQ(ls::item(ls::sum(strided)), ls::item(ls::sum(dense)));
    EXPECT_EQ(ls::to_vector(ls::sum(strided, {0, 2})), ls::to_vector(ls::sum(dense, {0, 2})));
    for (const int axis : {0, 1, 2}) {
      EXPECT_EQ(ls::to_vector(ls::sum(strided, axis)), ls::to_vector(ls::sum(dense, axis)));
      EXPECT_EQ(ls::to_vector(ls::cumsum(strided, axis)), ls::to_vector(ls::cumsum(dense, axis)));
    }
  };
  check(x);
  check(ls::transpose(x));
  check(ls::transpose(x, {0, 2, 1})(ls::step(-2)));
  check(ls::pad(x, {{0, 0}, {0, 0}, {3, 2}}, ls::PadMode::constant));
  check(ls::pad(x, 2, ls::PadMode::reflect));
}

DEVICE_TEST(TreeOrder, HoldsOverWindows) {
  const auto values = on_device(Random(5).moderate<float>(9000));
  for (const auto [rows, columns, high, wide] : {std::array{42, 70, 3, 3},
                                                 {30, 67, 2, 4},
                                                 {20, 13, 11, 11},
                                                 {16, 200, 16, 8},
                                                 {300, 5, 1, 2},
                                                 {14, 40, 13, 10}}) {
    SCOPED_TRACE(testing::PrintToString(std::array{rows, columns, high, wide}));
    const auto image = ls::view(values.data() + 1, {rows, columns}, Device());
    const auto products = ls::sliding_window(ls::pad(image, 1), {high, wide}) *
                          ls::view(values.data() + 5000, {high, wide}, Device());
    const std::vector<float> terms = ls::to_vector(products);
    const std::vector<float> totals = ls::to_vector(ls::sum(products, {2, 3}));
    const std::size_t length = terms.size() / totals.size();
    for (std::size_t at = 0; at < totals.size(); ++at) {
      ASSERT_EQ(totals[at], tree(&terms[at * length], length, std::plus<>())) << at;
    }
  }
}

DEVICE_TEST(TreeOrder, RowKernelsMatchTheirDefinitions) {
  for (const Shape& shape : shapes) {
    SCOPED_TRACE(testing::PrintToString(shape));
    const auto values =
        Random(4).moderate<float>(static_cast<std::int64_t>(shape[0] * shape[1] * shape[2]));
    const auto x = ls::view(values.data(), shape).to(Device());
    const auto terms = ls::eval(ls::exp(x - ls::max(x, 1, ls::keepdims)));
    EXPECT_EQ(ls::checksum(ls::softmax(x, 1)),
              ls::checksum(terms / ls::sum(terms, 1, ls::keepdims)));
    const auto weights = ls::eval(x(0, ls::whole, 0));
    const auto along = weights(ls::whole, ls::newaxis);
    const auto scale = ls::eval(ls::rsqrt(ls::var(x, 1, ls::keepdims) + 1e-5));
    EXPECT_EQ(ls::checksum(ls::layer_norm(x, weights, ls::flip(weights), 1)),
              ls::checksum((x - ls::mean(x, 1, ls::keepdims)) * scale * along + ls::flip(along)));
  }
}

}  // namespace

// What compiles, what does not, and with which type. Each refusal stands beside a valid control.
#include <gtest/gtest.h>

#include "lockstep/tensor.hpp"

namespace {

namespace ls = lockstep;

template <class T, int Rank = 2>
using Of = ls::Tensor<T, Rank>;
using Floats = Of<float>;
using Row = ls::View<float, 1>;

template <class A, class B>
using SumOf = typename decltype(std::declval<A>() + std::declval<B>())::value_type;

static_assert(std::same_as<SumOf<Floats, double>, float>);
static_assert(std::same_as<SumOf<Floats, Of<double>>, double>);
static_assert(std::same_as<SumOf<Floats, Of<std::int16_t>>, float>);
static_assert(std::same_as<SumOf<Floats, Of<std::int32_t>>, double>);
static_assert(std::same_as<SumOf<Of<std::uint8_t>, int>, std::uint8_t>);
static_assert(std::same_as<SumOf<Of<std::uint8_t>, double>, double>);
static_assert(std::same_as<SumOf<Of<std::uint8_t>, Of<std::int8_t>>, std::int16_t>);
static_assert(std::same_as<SumOf<Of<std::uint64_t>, Of<std::int8_t>>, double>);
static_assert(std::same_as<SumOf<Of<long long>, Of<long>>, std::int64_t>);
static_assert(std::same_as<SumOf<Of<bool>, int>, std::int64_t>);
static_assert(std::same_as<decltype(ls::exp(Of<int>()))::value_type, double>);

/// Whether a statement compiles for arguments x and y of these types.
#define COMPILES(X, Y, ...)                       \
  []<class A, class B>() {                        \
    return requires(A& x, B& y) { __VA_ARGS__; }; \
  }.template operator()<X, Y>()

static_assert(COMPILES(Row, Row, x(ls::ellipsis) = y) && !COMPILES(Row, Row, x = y));
static_assert(COMPILES(Row, Row, x = y + 1) && !std::is_swappable_v<Row>);
static_assert(COMPILES(Floats, int, x(0) = y) && !COMPILES(const Floats, int, x(0) = y));
static_assert(COMPILES(Floats, float, x(0, 0) = y) && !COMPILES(const Floats, float, x(0, 0) = y));
static_assert(COMPILES(Floats, Floats, ls::flip(x) = y));
static_assert(!COMPILES(Floats, Floats, ls::pad(x, 1) = ls::pad(y, 1)));
static_assert(!COMPILES(Floats, Floats, ls::broadcast_to(x, {2, 2}) = y));
static_assert(COMPILES(Floats, int, x(y, y)) && !COMPILES(Floats, int, x(y, y, y)));
static_assert(!COMPILES(Floats, double, x(y)));
static_assert(COMPILES(Floats, long, ls::transpose(x, {1, y})));
static_assert(!COMPILES(Floats, long, ls::transpose(x, {y})));
static_assert(COMPILES(Floats, int, ls::pad(x, {{y, y}, {y, y}})));
static_assert(!COMPILES(Floats, int, ls::pad(x, {{y, y}})));
static_assert(COMPILES(int, int, ls::tensor<int>({{x, y}, {y, x}})));
static_assert(!COMPILES(int, int, ls::tensor<int>({{x, y}, {y}})));
static_assert(COMPILES(Floats, int, x += y) && !COMPILES(Of<int>, float, x += y));
static_assert(COMPILES(Of<int>, int, x % y) && !COMPILES(Floats, int, x % y));
static_assert(COMPILES(Of<bool>, Of<bool>, x ^ y) && !COMPILES(Of<bool>, Of<bool>, x - y));
static_assert(COMPILES(Of<int>, ls::Divisor<int>, x / y));
static_assert(!COMPILES(Of<long>, ls::Divisor<int>, x / y));
static_assert(COMPILES(std::vector<float>, int, ls::view(x)));
static_assert(!COMPILES(std::vector<float>, int, ls::view(std::move(x))));

TEST(View, BorrowsMemory) {
  std::vector<long long> numbers = {1, 2, 3, 4, 5, 6};
  ls::view(numbers.data() + 4, {2, 2}, {-3, 1}) *= 10;
  ls::view(numbers)(0) = 9;
  EXPECT_EQ(numbers, (std::vector<long long>{9, 20, 30, 4, 50, 60}));
}

TEST(Map, TakesGenericLambdasOnTheHost) {
  const auto x = ls::arange<double>(3);
  EXPECT_EQ(ls::to_vector(ls::map([](const auto& a, const auto& b) { return a * b + 1; }, x, 2.0)),
            (std::vector<double>{1, 3, 5}));
}

}  // namespace

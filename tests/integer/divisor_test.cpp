// Built twice: as it is, and with LOCKSTEP_NO_INT128 for the portable path.
#include "lockstep/divisor.hpp"

#include <gtest/gtest.h>

#include "support/divisors.hpp"

namespace {

namespace ls = lockstep;

template <class T>
class DivisorOf : public testing::Test {};
using Types = testing::Types<int, unsigned, long, unsigned long, long long, unsigned long long>;
TYPED_TEST_SUITE(DivisorOf, Types);

TYPED_TEST(DivisorOf, IsRightOnTheWholeRange) {
  using T = TypeParam;
  using Unsigned = std::make_unsigned_t<T>;
  const std::vector<T> values = awkward_integers<T>();
  for (const T by : values) {
    const ls::Divisor<T> divisor(by);
    ASSERT_EQ(divisor.value(), by);
    for (const T value : values) {
      // A wrong multiplier shows first beside a multiple of the divisor.
      const auto multiple = static_cast<Unsigned>(value - true_divmod(value, by).second);
      for (const T dividend : {value, static_cast<T>(multiple), static_cast<T>(multiple - 1),
                               static_cast<T>(multiple + 1)}) {
        const auto [quotient, remainder] = ls::divmod(dividend, divisor);
        ASSERT_EQ(std::pair(quotient, remainder), true_divmod(dividend, by))
            << dividend << " / " << by;
      }
    }
  }
}

template <class Dividend, class T>
concept Divides = requires(Dividend dividend, ls::Divisor<T> divisor) { dividend / divisor; };

static_assert(Divides<int, int> && Divides<short, int> && Divides<long long, long>);
static_assert(!Divides<long, int> && !Divides<long, unsigned> && !Divides<unsigned, int>);
static_assert(!Divides<double, long>);
static_assert(-100 / ls::Divisor<long>(7) == -14 && -100 % ls::Divisor<long>(7) == -2);

}  // namespace

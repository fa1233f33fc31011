// Users' functors, and sub-expressions that are used twice.
#include <optional>

#include "support/device.hpp"
#include "support/random.hpp"

namespace {

struct LeakyExp {
  float slope;

  template <class P, class Bytes>
  LOCKSTEP_FUNCTION auto operator()(const P& x, const Bytes& count) const {
    return ls::where(x > 0, ls::exp(x), x * slope + ls::cast<float>(count + 1));
  }
};

DEVICE_TEST(Map, GivesTheBitsOfTheSameExpression) {
  const auto x = on_device(Random(3).many<float>(1001));
  const auto counts = on_device(Random(4).many<std::uint8_t>(1001));
  EXPECT_EQ(ls::checksum(ls::map(LeakyExp{0.1F}, x, counts)),
            ls::checksum(ls::where(x > 0, ls::exp(x), x * 0.1F + (counts + 1))));
}

// nvcc spells such types out for the host's compiler.
DEVICE_TEST(Expression, HasATypeThatUsersCanName) {
  const auto x = on_device(std::vector<float>{1, 2});
  const auto padded = ls::pad(x, 1);
  const std::optional<decltype(padded)> kept(padded);
  EXPECT_EQ(ls::to_vector(*kept), (std::vector<float>{0, 1, 2, 0}));
}

DEVICE_TEST(Twins, AreReusedOnlyWhenTheirValuesAreEqual) {
  const auto x = on_device(Random(5).moderate<float>(1001));
  const auto y = on_device(Random(6).moderate<float>(1001));
  const auto term = [](const auto& values, float by) { return ls::exp(values / by); };
  const auto expect_sum = [](const auto& a, const auto& b, const auto& c, bool reuses) {
    const auto fused = a + b + c;
    EXPECT_EQ(ls::checksum(fused), ls::checksum(ls::eval(a) + ls::eval(b) + ls::eval(c)));
    EXPECT_EQ(ls::explain(fused).find("reuse") != std::string::npos, reuses);
  };
  expect_sum(term(x, 2), term(x, 2), term(x, 2), true);
  expect_sum(term(x, 2), term(y, 2), term(y, 2), true);
  expect_sum(term(x, 2), term(x, 3), term(y, 3), false);
  expect_sum(term(x, 2), term(ls::flip(x), 2), term(x, 2), false);
}

}  // namespace

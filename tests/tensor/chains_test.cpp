// Seeded random chains of indexing operations against a naive reference.
#include "support/chain.hpp"

#include <cstdlib>

namespace {

/// LOCKSTEP_TEST_CHAINS asks for a longer run.
template <class T, int Rank, class Program>
void run_chains(Program program) {
  const char* const asked = std::getenv("LOCKSTEP_TEST_CHAINS");
  const std::uint64_t count = asked == nullptr ? 250 : std::stoull(asked);
  std::uint64_t with_elements = 0;
  for (std::uint64_t seed = 0; seed < count && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Chain<T, Rank> chain(seed);
    auto start = chain.start(chain.random_shape());
    chain.check(program(chain, chain.rearrange(start(ls::ellipsis))));
    with_elements += chain.naive.values.empty() ? 0U : 1U;
  }
  EXPECT_GT(with_elements, count / 2);
}

DEVICE_TEST(Chains, ViewsOfEveryElementSize) {
  const auto unchanged = [](auto& /*chain*/, const auto& view) { return view; };
  run_chains<std::uint8_t, 3>(unchanged);
  run_chains<std::int16_t, 2>(unchanged);
  run_chains<float, 3>(unchanged);
  run_chains<double, 2>(unchanged);
  run_chains<int, 8>(unchanged);
}

DEVICE_TEST(Chains, ConstantPadsAroundArithmetic) {
  run_chains<float, 3>([](auto& chain, const auto& view) {
    const auto inner = chain.rearrange(chain.pad_constant(view));
    return chain.rearrange(chain.pad_constant(chain.add_broadcast(inner)));
  });
}

DEVICE_TEST(Chains, PadsInEveryMode) {
  run_chains<std::uint8_t, 3>(
      [](auto& chain, const auto& view) { return chain.rearrange(chain.pad_any_mode(view)); });
  run_chains<double, 2>([](auto& chain, const auto& view) {
    return chain.rearrange(chain.pad_any_mode(chain.rearrange(chain.pad_any_mode(view))));
  });
}

DEVICE_TEST(Chains, ReshapesOfPadsAndPadsOfReshapes) {
  run_chains<float, 3>([](auto& chain, const auto& view) {
    return chain.rearrange(chain.reshape(chain.rearrange(chain.pad_constant(view))));
  });
  run_chains<std::int16_t, 2>([](auto& chain, const auto& view) {
    const auto reshaped = chain.rearrange(chain.reshape(chain.add_broadcast(view)));
    return chain.reshape(chain.rearrange(chain.pad_any_mode(reshaped)));
  });
}

DEVICE_TEST(Chains, RollsRepeatsAndTiles) {
  run_chains<float, 3>([](auto& chain, const auto& view) {
    return chain.reshape(chain.cycle(chain.rearrange(chain.cycle(view))));
  });
}

}  // namespace

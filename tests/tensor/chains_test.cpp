// Seeded random programs against a naive reference. LOCKSTEP_TEST_CHAINS is the number of programs
// of each kind, and LOCKSTEP_TEST_SEED the first seed.
#include <cmath>
#include <cstdlib>

#include "support/program.hpp"

namespace {

std::uint64_t setting(const char* name, std::uint64_t otherwise) {
  const char* const text = std::getenv(name);
  return text == nullptr ? otherwise : std::stoull(text);
}

/// `chain` builds an expression on a view.
template <class T, int Rank, unsigned Allowed = assignments, class Build>
void run_programs(Build chain) {
  const std::uint64_t first = setting("LOCKSTEP_TEST_SEED", 0);
  const std::uint64_t count = setting("LOCKSTEP_TEST_CHAINS", 250);
  std::uint64_t with_elements = 0;
  for (std::uint64_t seed = first; seed < first + count && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Program<T, Rank> program(seed);
    const auto run_statement = [&] {
      return program.template finish<Allowed>(chain(program, program.read()));
    };
    with_elements += run_statement() ? 1U : 0U;
    for (int more = 0; more < 3 && program.random.one_in(2); ++more) {
      run_statement();
    }
  }
  EXPECT_GE(with_elements, count / 2);
}

DEVICE_TEST(Chains, ViewsOfEveryElementSize) {
  const auto unchanged = [](auto& /*chain*/, const auto& view) { return view; };
  run_programs<std::uint8_t, 3, sums | extremes>(unchanged);
  run_programs<std::int16_t, 2, updates | scans>(unchanged);
  run_programs<float, 3, updates | sums | extremes | scans>(unchanged);
  run_programs<double, 2, sums | scans>(unchanged);
  run_programs<int, 8, sums>(unchanged);
}

DEVICE_TEST(Chains, ConstantPadsAroundArithmetic) {
  run_programs<float, 3, sums | scans>([](auto& chain, const auto& view) {
    const auto inner = chain.rearrange(chain.pad_constant(view));
    return chain.rearrange(chain.pad_constant(chain.template add_broadcast<std::uint8_t>(inner)));
  });
}

DEVICE_TEST(Chains, PadsInEveryMode) {
  run_programs<std::uint8_t, 3, updates>(
      [](auto& chain, const auto& view) { return chain.rearrange(chain.pad_any_mode(view)); });
  run_programs<double, 2, sums>([](auto& chain, const auto& view) {
    return chain.rearrange(chain.pad_any_mode(chain.rearrange(chain.pad_any_mode(view))));
  });
}

DEVICE_TEST(Chains, ReshapesOfPadsAndPadsOfReshapes) {
  run_programs<float, 3, scans>([](auto& chain, const auto& view) {
    return chain.rearrange(chain.reshape(chain.rearrange(chain.pad_constant(view))));
  });
  run_programs<std::int16_t, 2>([](auto& chain, const auto& view) {
    const auto reshaped = chain.rearrange(chain.reshape(chain.add_broadcast(view)));
    return chain.reshape(chain.rearrange(chain.pad_any_mode(reshaped)));
  });
}

DEVICE_TEST(Chains, RollsRepeatsAndTiles) {
  run_programs<float, 3>([](auto& chain, const auto& view) {
    return chain.reshape(chain.cycle(chain.rearrange(chain.cycle(view))));
  });
}

DEVICE_TEST(Chains, WindowsOfPads) {
  run_programs<float, 3, sums>([](auto& chain, const auto& view) {
    return chain.rearrange(chain.windows(chain.pad_any_mode(view)));
  });
}

DEVICE_TEST(Chains, TakesAndJoins) {
  run_programs<double, 2>([](auto& chain, const auto& view) {
    return chain.rearrange(chain.concatenate(chain.rearrange(chain.take(view))));
  });
}

DEVICE_TEST(Chains, CastsThatSaturateAndWrap) {
  run_programs<float, 2>([](auto& chain, const auto& view) {
    chain.naive.apply([](double x) { return held_as<std::int8_t>(std::clamp(x, 0.0, 255.0)); });
    return chain.rearrange(ls::cast<float>(ls::cast<std::int8_t>(ls::cast<std::uint8_t>(view))));
  });
}

// The two roots have one type, and one value unless a flip tells them apart.
DEVICE_TEST(Chains, PartsThatMayRepeat) {
  run_programs<double, 2>([](auto& chain, const auto& view) {
    chain.naive.apply([](double x) { return std::sqrt(std::abs(x)); });
    const auto root = ls::sqrt(ls::abs(view));
    const Naive first = chain.naive;
    const auto other = chain.random.one_in(2) ? root : chain.flip(root);
    chain.naive.combine(first, add_as<double>);
    return chain.rearrange(root + other);
  });
}

}  // namespace

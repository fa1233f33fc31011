// Arrays that are large enough for the CPU's kernels to plan their copies, on each instruction set.
#pragma once

#include "support/chain.hpp"

/// Extents of every order of magnitude, with 2 to 5 times 10^4 elements in all.
template <int Rank>
Position large_shape(Random& random) {
  for (;;) {
    Position shape = all_ones;
    std::int64_t size = 1;
    for (std::int64_t& extent : std::span(shape).first(Rank)) {
      extent = random.between(1, std::int64_t{2} << random.between(0, 26 / Rank + 1));
      size *= extent;
    }
    if (size >= 20'000 && size <= 50'000) {
      return shape;
    }
  }
}

inline void on_each_isa(const std::function<void()>& check) {
  using enum ls::detail::IsaLevel;
  const auto usual = ls::detail::active_isa();
  for (const auto level : {scalar, neon, avx2, avx512}) {
    if (ls::detail::cap_isa(level)) {
      SCOPED_TRACE(ls::detail::name_of(level));
      check();
    }
  }
  ls::detail::cap_isa(usual);
}

inline bool is_workable(const auto& array) { return array.size() != 0 && array.size() < 300'000; }

/// Calls check(chain, a large view that was sliced, flipped and transposed at random).
template <class T, int Rank, class Check>
void for_large_views(std::uint64_t seeds, Check check) {
  std::uint64_t large = 0;
  for (std::uint64_t seed = 0; seed < seeds && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Chain<T, Rank> chain(seed);
    auto start = chain.any_tensor(large_shape<Rank>(chain.random));
    const auto view = chain.rearrange(start(ls::ellipsis));
    large += view.size() >= 10'000 ? 1U : 0U;
    if (is_workable(view)) {
      check(chain, view);
    }
  }
  EXPECT_GT(large, seeds / 4);
}

#include <gtest/gtest.h>

#include "lockstep/tensor.hpp"

namespace {

namespace ls = lockstep;

ls::detail::Plan split_plan(const auto& array, int most_loops = ls::max_rank) {
  const auto& shape = array.dimensions();
  auto plan = plan_assignment(shape, array.operands(), dense_operand(nullptr, 4, shape));
  split_loops(plan, most_loops);
  return plan;
}

TEST(SplitLoops, StraightensReshapesRepeatsAndTiles) {
  const auto x = ls::zeros<float>({5, 6, 7});
  const auto plan = split_plan(ls::reshape(ls::transpose(x), {21, 10}));
  EXPECT_FALSE(plan.remaps());
  EXPECT_EQ(to_string(plan.loops), "(7, 6, 5)");
  EXPECT_EQ(plan.sources[0].address.slopes, (ls::detail::Slots{{42, 7, 1}}));
  EXPECT_FALSE(split_plan(ls::repeat(x, 3, 2)).remaps());
  EXPECT_FALSE(split_plan(ls::tile(x, {2, 3})).remaps());
}

TEST(SplitLoops, LeavesUnevenPeriodsAndKeepsToItsLimit) {
  const auto x = ls::zeros<float>({5, 6, 7});
  const auto flat = ls::reshape(ls::transpose(x), -1);
  EXPECT_TRUE(split_plan(flat(ls::range(1, ls::none))).remaps());
  EXPECT_EQ(split_plan(flat, 2).loops.rank, 2);
}

}  // namespace

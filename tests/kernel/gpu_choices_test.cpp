// Which kernel and tile a GPU would take: decided on the host, so no GPU is needed.
#include <gtest/gtest.h>

#include "lockstep/kernel/gpu/line_tile.hpp"
#include "lockstep/kernel/gpu/map.hpp"
#include "lockstep/kernel/gpu/reduce_windows.hpp"
#include "lockstep/tensor.hpp"
#include "workloads.hpp"

namespace {

namespace ls = lockstep;
namespace gpu = ls::detail::gpu;

/// Plans read no elements.
alignas(128) float floats[1];
alignas(128) std::uint8_t bytes[1];

ls::detail::Plan plan_of(const auto& source, const auto& target) {
  return plan_assignment(source.dimensions(), source.operands(), target.operands()[0]);
}

std::optional<gpu::Tiling> tiling_of(const auto& source, const auto& target) {
  return gpu::choose_tiling(plan_of(source, target), 8, 4);
}

template <class Choice>
Choice chosen(const std::optional<Choice>& choice) {
  return choice ? *choice : throw std::logic_error("another kernel was chosen");
}

std::array<int, 3> tile_bits(const auto& array, unsigned slots, gpu::LineUse use) {
  const auto& operands = array.operands();
  const gpu::LineTile tile(gpu::LineLoops::of({array.dimensions(), operands, slots}, use, 4),
                           gpu::WholeLines::optional);
  return {tile.bits[0], tile.bits[1], tile.bits[2]};
}

TEST(GpuChoices, TurnATransposeInSquarishTiles) {
  const auto tiling = chosen(
      tiling_of(ls::transpose(ls::view(floats, {16384, 4096})), ls::view(floats, {4096, 16384})));
  EXPECT_EQ(tiling.bits, (std::array{5, 6}));
  EXPECT_EQ(tiling.turned, 1U);
}

TEST(GpuChoices, StepThroughAFewChannels) {
  const auto channels = ls::view(floats, {3});
  EXPECT_FALSE(
      tiling_of(workloads::image(ls::view(bytes, {256, 256, 256, 3}), 224, channels, channels),
                ls::view(floats, {256, 3, 232, 232})));
}

TEST(GpuChoices, TurnTwoSourcesThatRunAlongDifferentAxes) {
  const auto tiling = chosen(tiling_of(
      ls::view(floats, {120, 1029, 371}) + ls::view(floats, {120, 1029, 371}, {1, 120, 123480}),
      ls::view(floats, {120, 1029, 371}, {1029, 1, 123480})));
  EXPECT_EQ(tiling.turned, 3U);
  EXPECT_EQ(tiling.strip, 8);
}

TEST(GpuChoices, SkewByTheStepsOfBothSides) {
  const auto source = ls::reshape(ls::view(floats, {61, 19, 37}, {703, 1, 19}), {37, 19, 61});
  const auto skew =
      chosen(gpu::choose_skew(plan_of(source, ls::view(floats, {37, 19, 61}, {1, 2257, 37})), 2));
  EXPECT_EQ(skew.sides[0].step, 19 * 61);
  EXPECT_EQ(skew.sides[1].step, 37);
}

TEST(GpuChoices, CutShortLinesOnlyWhereTheOrderIsFree) {
  const auto rows = ls::view(floats, {4'000'000, 17});
  EXPECT_EQ(tile_bits(rows, 1, gpu::LineUse::reduce)[1], 5);
  EXPECT_LT(tile_bits(rows, 1, gpu::LineUse::reduce_in_any_order)[1], 4);
}

TEST(GpuChoices, GiveEachThreadWholeWindowsIfTheyAreSmallAndClose) {
  const auto windows_of = [](const auto& array) {
    const auto& operands = array.operands();
    return gpu::Windows::of({array.dimensions(), operands, 3}, floats, 4);
  };
  const auto image = ls::view(floats, {1000, 3000});
  const gpu::Windows small = chosen(windows_of(ls::sliding_window(image, {3, 5})));
  EXPECT_EQ(small.kept.size(), 998 * 2996);
  EXPECT_EQ(small.line.size(), 15);
  EXPECT_FALSE(windows_of(ls::sliding_window(image, {12, 11})));
  EXPECT_FALSE(windows_of(ls::sliding_window(ls::transpose(image), {3, 5})));
}

TEST(GpuChoices, SumColumnsAWarpWide) {
  EXPECT_EQ(tile_bits(ls::view(floats, {16384, 4096}), 2, gpu::LineUse::reduce),
            (std::array{5, 7, 0}));
}

}  // namespace

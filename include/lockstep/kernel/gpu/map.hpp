// Picks the kernel for an elementwise assignment on a GPU.
#pragma once

#include "lockstep/kernel/gpu/map_by_rows.hpp"
#include "lockstep/kernel/gpu/map_packed.hpp"
#include "lockstep/kernel/gpu/map_skewed.hpp"
#include "lockstep/kernel/gpu/map_stepped.hpp"
#include "lockstep/kernel/gpu/map_tiled.hpp"

namespace lockstep::detail::gpu {

/// The part of a one-loop plan from `first` up to `end`.
Plan part_of(const Plan& plan, std::int64_t first, std::int64_t end);

/// Returns whether the kernel took all of the plan. If not, the plan is what remains.
template <class Packed, class Formula, class Device>
bool launch_packed(const Device& device, const Formula& formula, Plan& plan) {
  if (!Packed::suits(plan)) {
    return false;
  }
  constexpr std::int64_t worth_two_launches = 1 << 22;
  const std::int64_t row = plan.loops.extents[0];
  const std::int64_t packed = row - row % Packed::width;
  if (packed == row) {
    device.launch(Packed(formula, plan));
  } else if (plan.loops.rank == 1 && row >= worth_two_launches) {
    device.launch(Packed(formula, part_of(plan, 0, packed)));
    plan = part_of(plan, packed, row);
  }
  return packed == row;
}

/// Arithmetic on bytes or 16-bit elements: indexing, not memory, limits its speed.
template <class Formula>
inline constexpr bool is_narrow = (Formula::read_sizes & 3) != 0 && widest_element<Formula> <= 4 &&
                                  math_weight<Formula> == 0 && Formula::operands <= 3;

template <class Formula>
inline constexpr int stepped_lanes = is_narrow<Formula> ? 16
                                                        : (widest_element<Formula> == 8 ? 4 : 8) /
                                                              (math_weight<Formula> > 1 ? 2 : 1);

/// The rank and the indexing are the expression's, and bound those of the plan.
template <int TheRank, Indexing indexing, class Formula, class Device>
void map(const Device& device, const Formula& formula, Plan plan) {
  constexpr int rank = TheRank > 0 ? TheRank : 1;
  constexpr bool boxed = is_boxed(indexing);
  constexpr int terms = remap_terms(indexing);
  constexpr int lanes = stepped_lanes<Formula>;
  if constexpr (terms > 0) {
    split_loops(plan, rank);
  }
  if (!plan.fits_32_bits) {
    // Few lanes keep a kernel that seldom runs quick to compile.
    constexpr int few = math_weight<Formula> > 0 ? 1 : 4;
    device.launch(SteppedMap<Formula, std::int64_t, rank, boxed, terms, few>(formula, plan));
    return;
  }
  if constexpr (requires { device.vectorises_threads(); }) {
    if (device.vectorises_threads() && has_plain_rows(plan)) {
      const std::int64_t columns = plan.loops.extents[0];
      device.launch_by_rows(MapByRows<Formula, rank, boxed>(formula, plan),
                            plan.loops.size() / columns, columns);
      return;
    }
  }
  // Arithmetic alone has time for any addresses, and is spared a kernel.
  if constexpr (math_weight<Formula> > 0) {
    if (launch_packed<PackedMap<Formula, 1>>(device, formula, plan)) {
      return;
    }
  }
  if constexpr (math_weight<Formula> == 0 || rank > 1) {
    if (launch_packed<PackedMap<Formula, 2>>(device, formula, plan)) {
      return;
    }
  }
  // A reshape of a permuted array tiles only when it has its own axes back.
  constexpr int tiled_rank = rank + terms <= 4 ? rank + terms : rank < 4 ? 4 : rank;
  if constexpr (tiled_rank > 1 && Formula::read_sizes != 0 &&
                Formula::operands <= most_tiled_sources) {
    using Tiled = TiledMap<Formula, tiled_rank, boxed, terms>;
    if (const auto tiling = choose_tiling(plan, Tiled::lanes, tiled_rank)) {
      device.launch(Tiled(formula, *tiling));
      return;
    }
  }
  // A formula with functions is spared this kernel, which would be long to compile.
  if constexpr (terms > 0 && rank > 1 && Formula::read_sizes != 0 && math_weight<Formula> == 0 &&
                Formula::operands <= 3) {
    constexpr int divisions = std::max(rank - 1, terms);
    if (const auto skew = choose_skew(plan, divisions)) {
      device.launch(SkewedMap<Formula, divisions>(formula, *skew));
      return;
    }
  }
  if constexpr (terms > 0) {
    if (plan.remaps()) {
      device.launch(SteppedMap<Formula, std::int32_t, rank, boxed, terms, lanes>(formula, plan));
      return;
    }
  }
  constexpr bool has_interior = boxed && is_narrow<Formula>;
  device.launch(
      SteppedMap<Formula, std::int32_t, rank, boxed, 0, lanes, has_interior>(formula, plan));
}

}  // namespace lockstep::detail::gpu

#include "lockstep/kernel/gpu/line_loops.hpp"

#include <algorithm>
#include <bit>

#include "kernel/gpu/traffic.hpp"

namespace lockstep::detail::gpu {
namespace {

using Groups = std::array<SlotOrder, 3>;

struct Arrangement {
  Groups groups;
  /// Whether the tile must be shaped for the results too.
  bool writes_matter;
};

Arrangement arrange(const Lines& lines, LineUse use, const Slots& strides) {
  constexpr std::int64_t long_enough_to_scatter = 16;
  const Shape& shape = lines.shape;
  const unsigned kept = ((1U << shape.rank) - 1) & ~lines.along_slots;
  const SlotOrder line = use == LineUse::reduce_in_any_order
                             ? fastest_first(lines.along_slots, shape, strides)
                             : in_slot_order(lines.along_slots, shape);
  const SlotOrder by_axis = in_slot_order(kept, shape);
  const SlotOrder by_memory = fastest_first(kept, shape, strides);
  const bool reduces = use != LineUse::keep_shape;
  const bool may_permute = by_axis.size * (reduces ? 1 : line.size) <= largest<std::int32_t>;
  const SlotOrder& order = may_permute ? by_memory : by_axis;
  if (order.slots != by_axis.slots && (!reduces || line.size < long_enough_to_scatter)) {
    const auto [inner, outer] = deal_slots(by_axis, by_memory, shape);
    return {{inner, line, outer}, true};
  }
  const auto comes_before_line = [&](int slot) {
    return reduces ? line.count == 0 || is_faster(strides[slot], strides[line.slots[0]])
                   : slot < std::countr_zero(lines.along_slots);
  };
  Groups groups{{{}, line, {}}};
  for (const int slot : order) {
    groups[groups[2].count == 0 && comes_before_line(slot) ? 0 : 2].append(slot, shape);
  }
  return {groups, !reduces};
}

/// No loop of the plan spans two groups.
Plan plan_over(const Lines& lines, const Groups& groups) {
  AxisMap order;
  // Counts up through the inner group and down through the outer one, which no merged loop can.
  Operand divider{.counts = true, .address = {}};
  for (std::int64_t direction = 1; const SlotOrder& group : groups) {
    std::int64_t slope = direction--;
    for (const int slot : group) {
      order.prepend(lines.shape.extents[slot], std::int64_t{1} << slot);
      divider.address.slopes[slot] = slope;
      slope *= lines.shape.extents[slot];
    }
  }
  Plan plan = make_plan(lines.shape, lines.sources, {&divider, 1}, order);
  plan.targets.clear();
  return plan;
}

/// Gives the plan exactly one loop for each group, if it has no more than that.
bool make_three_loops(Plan& plan, const Slots& extents) {
  // A loop of one step takes the boxes of an unused slot. But a plan's only loop must be kept: it
  // may be all that shows an operand to be padding.
  const int spare = plan.loops.size() == 1 ? 0 : max_rank - 1;
  AxisMap three;
  for (int group = 0, loop = 0; group < 3; ++group) {
    const std::int64_t extent = extents[group];
    if (extent > 1 && plan.loops.extents[loop] != extent) {
      return false;
    }
    three.prepend(extent, std::int64_t{1} << (extent > 1 ? loop++ : spare));
  }
  plan.change_loops(three);
  return true;
}

/// Where all kept slots are in one group that takes two loops, gives each loop a group.
bool split_kept_group(Groups& groups, const Plan& plan, const Shape& shape) {
  const bool all_inner = groups[2].count == 0;
  const int line_loops = groups[1].count > 0 ? 1 : 0;
  if (all_inner == (groups[0].count == 0) || plan.loops.rank != 2 + line_loops) {
    return false;
  }
  const std::int64_t first_extent = plan.loops.extents[all_inner ? 0 : line_loops];
  for (const int slot : std::exchange(groups[all_inner ? 0 : 2], {})) {
    groups[groups[0].size < first_extent ? 0 : 2].append(slot, shape);
  }
  return true;
}

/// The groups list the slots of the results, which are dense.
Placement placement_in(const Shape& results, const Groups& groups) {
  const Slots strides = dense_strides(results);
  Placement decoded{dense_line_strides(groups[0].size, groups[1].size)};
  // A reduction's result has one place, whichever segment writes it.
  decoded.strides[1] = groups[1].count > 0 ? decoded.strides[1] : 0;
  Placement linear{};
  bool is_linear = true;
  for (int at = 0; const SlotOrder& group : groups) {
    std::int64_t stride = linear.strides[at++] = group.count > 0 ? strides[group.slots[0]] : 0;
    for (const int slot : group) {
      is_linear = is_linear && strides[slot] == stride;
      stride *= results.extents[slot];
      decoded.extents[decoded.loops] =
          Divisor<std::uint32_t>(static_cast<std::uint32_t>(results.extents[slot]));
      decoded.steps[decoded.loops++] = static_cast<std::uint32_t>(strides[slot]);
    }
  }
  return is_linear ? linear : decoded;
}

}  // namespace

LineLoops LineLoops::of(const Lines& lines, LineUse use, int result_size) {
  const Operand* const source = lines.largest_source();
  const Slots strides = source != nullptr ? byte_strides(*source) : Slots{};
  auto [groups, writes_matter] = arrange(lines, use, strides);
  const bool reduces = use != LineUse::keep_shape;
  const Shape results = reduced_shape(lines.shape, reduces ? lines.along_slots : 0, true);
  LineLoops loops{use, result_size, {}, plan_over(lines, groups), false, {}, {}, {}};
  if (loops.plan.fits_32_bits && split_kept_group(groups, loops.plan, lines.shape)) {
    loops.plan = plan_over(lines, groups);
  }
  for (int at = 0; const SlotOrder& group : groups) {
    const int first = group.slots[0];
    loops.extents[at] = group.size;
    loops.source_strides[at] = group.count > 0 ? strides[first] : 0;
    loops.result_strides[at++] =
        group.count > 0 && writes_matter ? dense_strides(results)[first] * result_size : 0;
  }
  loops.is_plain = loops.plan.fits_32_bits && !loops.plan.remaps() &&
                   make_three_loops(loops.plan, loops.extents);
  groups[1] = reduces ? SlotOrder{} : groups[1];
  loops.placement = placement_in(results, groups);
  return loops;
}

LineLoops LineLoops::of_totals(const void* totals, std::int64_t segments) const {
  const Shape shape = make_shape("reduce", std::array{extents[2], segments, extents[0]});
  const Operand source = dense_operand(totals, result_size, shape);
  // Indices of 64 bits are decoded, which is quicker with all three loops merged into one.
  Plan dense = make_plan(shape, {&source, 1}, {}, flip_map(shape, 0));
  const bool plain = dense.fits_32_bits;
  if (plain) {
    AxisMap three;
    for (int slot = 0; slot < 3; ++slot) {
      three.prepend(shape.extents[slot], 1, source.address.slopes[slot]);
    }
    dense.change_loops(three);
  }
  return {use,   result_size,          shape.extents,  std::move(dense),
          plain, byte_strides(source), result_strides, placement};
}

}  // namespace lockstep::detail::gpu

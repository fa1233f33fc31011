// Whether and how to tile an assignment. Costs are in a multiprocessor's cycles for one element in
// each thread of a warp; a sector takes about one.
#include <algorithm>
#include <bit>

#include "kernel/gpu/traffic.hpp"
#include "lockstep/kernel/gpu/map_tiled.hpp"
#include "plan/access.hpp"

namespace lockstep::detail::gpu {
namespace {

constexpr double stepped_array_cycles = 1.5;
constexpr double term_cycles = 3;
constexpr double tiled_array_cycles = 2;
constexpr double turn_cycles = 1.5;

using Sides = std::array<SlotOrder, 2>;

bool separates(const Plan& plan, const Sides& sides) {
  for (const Access& source : plan.sources) {
    for (const unsigned slots : slots_behind_terms(source)) {
      if (((slots & sides[0].set) != 0) == ((slots & sides[1].set) != 0)) {
        return false;
      }
    }
  }
  return true;
}

/// The two parts of an access add up to it. What is constant goes to the columns.
Plan part_on_side(Plan plan, const Sides& sides, bool rows) {
  for (Access& source : plan.sources) {
    const std::vector<unsigned> behind = slots_behind_terms(source);
    for (std::size_t term = 0; term < behind.size(); ++term) {
      if (((behind[term] & sides[1].set) != 0) != rows) {
        source.terms[term].rule = Rule::clamp;
        source.terms[term].extent = 1;
      }
    }
    source.address.offset = rows ? 0 : source.address.offset;
  }
  plan.targets[0].address.offset = rows ? 0 : plan.targets[0].address.offset;
  AxisMap map;
  for (const int slot : sides[rows]) {
    map.prepend(plan.loops.extents[slot], std::int64_t{1} << slot);
  }
  plan.change_loops(map);
  return plan;
}

struct Choice {
  double cycles = 0;
  Sides sides{};
  std::array<int, 2> bits{};
  unsigned turned = 0;
};

Choice cost_of_tiles(const Plan& plan, const Sides& sides, std::array<int, 2> bits) {
  const auto sectors = [&](const Access& access, bool rows) {
    return sectors_a_warp(access, plan.loops, sides[rows], 1 << bits[rows]);
  };
  Choice choice{.sides = sides, .bits = bits};
  double traffic = sectors(plan.targets[0], false);
  double work = tiled_array_cycles;
  for (std::size_t at = 0; at < plan.sources.size(); ++at) {
    const double direct = sectors(plan.sources[at], false);
    const double turned = sectors(plan.sources[at], true);
    const bool turns = turned + 2 * turn_cycles < direct;
    choice.turned |= unsigned{turns} << at;
    traffic += turns ? turned : direct;
    work += tiled_array_cycles + (turns ? turn_cycles : 0);
  }
  for (const bool rows : {false, true}) {
    work *= padding(sides[rows].size, bits[rows]);
  }
  // A squarer tile has shorter tables, and shares fewer sectors with its neighbours.
  choice.cycles = (traffic + work) * (1 + 0.01 * std::abs(2 * (bits[1] - bits[0]) - 1));
  return choice;
}

std::optional<Tiling> tiling_of(const Plan& plan, int lanes) {
  if (plan.loops.rank < 2) {
    return std::nullopt;
  }
  const SlotOrder in_order = in_slot_order(~0U, plan.loops);
  double stepped =
      stepped_array_cycles + sectors_a_warp(plan.targets[0], plan.loops, in_order, warp);
  const Access* worst = nullptr;
  double worst_cycles = 0;
  bool in_trouble = false;
  for (const Access& source : plan.sources) {
    const double sectors = sectors_a_warp(source, plan.loops, in_order, warp);
    const double cycles = sectors + term_cycles * static_cast<double>(source.terms.size());
    in_trouble = in_trouble || cycles > source.element_size + 2;
    if (cycles > worst_cycles) {
      worst = &source;
      worst_cycles = cycles;
    }
    stepped += stepped_array_cycles + cycles;
  }
  if (!in_trouble) {
    return std::nullopt;
  }
  const SlotOrder by_memory = fastest_first(~0U, plan.loops, byte_strides(*worst));
  const int lane_bits = std::countr_zero(static_cast<unsigned>(lanes));
  Choice best{.cycles = stepped};
  // Where both want the same short slots, one side's runs may be better left whole. A small job
  // would not repay the search.
  constexpr std::array favours{1.0, 16.0, 1 / 16.0};
  const bool searches = plan.loops.rank > 2 && plan.loops.size() > 1 << 22;
  for (const double favour : std::span(favours).first(searches ? favours.size() : 1)) {
    const Sides sides = deal_slots(in_order, by_memory, plan.loops, favour);
    if (sides[0].count == 0 || sides[1].count == 0 || !separates(plan, sides)) {
      continue;
    }
    for (int bits = lane_bits; bits <= tiled_thread_bits; ++bits) {
      const Choice choice =
          cost_of_tiles(plan, sides, {bits, tiled_thread_bits + lane_bits - bits});
      best = choice.cycles * (favour == 1 ? 1 : 1.1) < best.cycles ? choice : best;
    }
  }
  if (best.cycles == stepped) {
    return std::nullopt;
  }
  return Tiling{{part_on_side(plan, best.sides, false), part_on_side(plan, best.sides, true)},
                best.bits,
                best.turned};
}

}  // namespace

std::optional<Tiling> choose_tiling(const Plan& plan, int lanes, int most_loops) {
  if (!plan.remaps()) {
    return tiling_of(plan, lanes);
  }
  Plan split = plan;
  split_loops(split, most_loops);
  return tiling_of(split, lanes);
}

}  // namespace lockstep::detail::gpu

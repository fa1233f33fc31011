// Costs are for one element in each thread of a warp. Their ratios were fitted to an H100's times
// for every candidate tile of 1,600 assignments: cases of the cliff hunt, and permutations of round
// shapes.
#include "kernel/gpu/map_costs.hpp"

#include <algorithm>
#include <cmath>

#include "lockstep/kernel/gpu/map_stepped.hpp"

namespace lockstep::detail::gpu {
namespace {

/// Of the instructions: for each element, and more for each array, term and turn.
constexpr double element_price = 0.7;
constexpr double stepped_array_price = 3.2;
constexpr double term_price = 3.5;
constexpr double tiled_array_price = 2;
constexpr double turn_price = 3;
/// For each entry of a tile's tables, and again for each term.
constexpr double entry_price = 15;

/// A warp's access holds up its multiprocessor, and what a whole group touches holds up memory.
struct Prices {
  Touched of_warp;
  Touched of_group;
};

constexpr Prices reading{{0.7, 0.27}, {1.2, 1.1}};
constexpr Prices writing_whole_sectors{{1, 0.35}, {0.9, 0.63}};
/// The end of a run leaves a sector partly written, which may cost a read as well.
constexpr Prices writing{{4, 1.3}, {11.8, 0.74}};

/// Whether a target's runs are whole sectors.
bool has_whole_sectors(const Access& target, const Shape& loops) {
  const Slots strides = byte_strides(target);
  const auto first = reinterpret_cast<std::uintptr_t>(target.data) +
                     static_cast<std::uintptr_t>(target.address.offset * target.element_size);
  return first % sector == 0 && strides[0] == target.element_size &&
         strides[0] * loops.extents[0] % sector == 0 &&
         std::all_of(strides.begin() + 1, strides.begin() + loops.rank,
                     [](std::int64_t stride) { return stride % sector == 0; });
}

struct Cost {
  void add(const Prices& prices, const Touched& warp_touches, const Touched& group_touches,
           double share = 1) {
    work += share * warp_touches.cost(prices.of_warp);
    memory += share * group_touches.cost(prices.of_group);
  }

  /// The two overlap, but not fully.
  double total() const { return std::sqrt(work * work + memory * memory); }

  double work = 0;
  double memory = 0;
};

Steps in_order(const Shape& loops, double count) {
  return Steps().along(in_slot_order(~0U, loops), loops.extents, count);
}

}  // namespace

MapCosts::MapCosts(const Plan& plan)
    : plan_(plan),
      target_(plan.loops, byte_strides(plan.targets[0])),
      writes_whole_sectors_(has_whole_sectors(plan.targets[0], plan.loops)) {
  sources_.reserve(plan.sources.size());
  for (const Access& source : plan.sources) {
    double inside = 1;
    for (int slot = 0; slot < plan.loops.rank; ++slot) {
      inside *= static_cast<double>(source.high[slot] - source.low[slot]);
    }
    sources_.push_back(
        {{plan.loops, byte_strides(source)}, inside / static_cast<double>(plan.loops.size())});
  }
}

std::array<const SlotOrder*, 2> MapCosts::orders_in_trouble() const {
  const Steps warp_steps = in_order(plan_.loops, warp);
  std::array<std::pair<double, const SlotOrder*>, 2> worst{};
  for (std::size_t at = 0; at < sources_.size(); ++at) {
    const Access& access = plan_.sources[at];
    const auto& [strides, share] = sources_[at];
    // In sectors, of which a term takes as long as three.
    const double excess = strides.touched(warp_steps).sectors() +
                          3 * static_cast<double>(access.terms.size()) - (access.element_size + 2);
    if (excess * share > worst[1].first) {
      worst[1] = {excess * share, &strides.by_speed};
      if (worst[1].first > worst[0].first) {
        std::swap(worst[0], worst[1]);
      }
    }
  }
  return {worst[0].second, worst[1].second};
}

double MapCosts::of_steps() const {
  constexpr int threads = 128;
  constexpr int lanes = 8;
  const Shape& loops = plan_.loops;
  const Steps warp_steps = in_order(loops, warp);
  Steps group_steps = in_order(loops, threads);
  const auto [slot, gap] = choose_stepping(loops, lanes);
  if (gap == 1 && slot == 1) {
    group_steps[slot] =
        std::min(group_steps[slot] * lanes, static_cast<double>(loops.extents[slot]));
  }
  Cost cost{element_price + stepped_array_price};
  cost.add(writes_whole_sectors_ ? writing_whole_sectors : writing, target_.touched(warp_steps),
           target_.touched(group_steps));
  for (std::size_t at = 0; at < sources_.size(); ++at) {
    const auto& [strides, share] = sources_[at];
    const Access& access = plan_.sources[at];
    const bool repeats = strides.bytes[slot] == 0 && !access.boxed && access.terms.empty();
    if (!repeats || !may_skip_repeats(static_cast<int>(sources_.size()))) {
      cost.work += stepped_array_price + term_price * static_cast<double>(access.terms.size());
    }
    cost.add(reading, strides.touched(warp_steps), strides.touched(group_steps), share);
  }
  return cost.total();
}

double MapCosts::of_tiles(TileShape& tile) const {
  const auto& [columns, rows] = tile.sides;
  Slots extents = plan_.loops.extents;
  const std::int64_t whole = std::exchange(extents[rows.slots[0]], tile.strip);
  const std::int64_t places = rows.size / whole * divide_up(whole, tile.strip) * tile.strip;
  const int width = 1 << tile.bits[0];
  const int height = 1 << tile.bits[1];
  const Steps across = Steps().along(columns, extents, std::min(width, warp));
  const Steps down = Steps().along(rows, extents, std::min(height, warp));
  const Steps group_steps = Steps().along(columns, extents, width).along(rows, extents, height);
  Cost cost;
  cost.add(writes_whole_sectors_ ? writing_whole_sectors : writing, target_.touched(across),
           target_.touched(group_steps));
  const double entries = static_cast<double>(width + height) / (width * height);
  double work = element_price + tiled_array_price + entry_price * entries;
  tile.turned = 0;
  // Tiles that share cache lines must run close in time, so a long side goes outside, unless a
  // source leaves much of what it reads to the tiles further down.
  tile.rows_first = rows.size / height < columns.size / width / 16;
  for (std::size_t at = 0; at < sources_.size(); ++at) {
    const auto& [strides, share] = sources_[at];
    const Touched direct = strides.touched(across);
    const Touched turned = strides.touched(down);
    const bool turns = turned.sectors() + 3 < direct.sectors();
    tile.turned |= unsigned{turns} << at;
    work += tiled_array_price + (turns ? turn_price : 0) +
            entry_price * entries * static_cast<double>(plan_.sources[at].terms.size());
    const Touched by_group = strides.touched(group_steps);
    tile.rows_first |= by_group.runs > 4 && has_slot(rows.set, strides.by_speed.slots[0]);
    cost.add(reading, turns ? turned : direct, by_group, share);
  }
  cost.work += work * padding(columns.size, tile.bits[0]) * padding(places, tile.bits[1]) *
               static_cast<double>(places) / static_cast<double>(rows.size);
  return cost.total();
}

}  // namespace lockstep::detail::gpu

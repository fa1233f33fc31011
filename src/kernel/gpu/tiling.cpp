// Whether and how to tile an assignment.
#include <algorithm>
#include <bit>

#include "kernel/gpu/map_costs.hpp"
#include "lockstep/kernel/gpu/map_tiled.hpp"
#include "plan/access.hpp"

namespace lockstep::detail::gpu {
namespace {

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

/// The order, with another's first slot in second place.
SlotOrder with_second(const SlotOrder& order, const SlotOrder& other, const Shape& loops) {
  SlotOrder mixed;
  const auto add = [&](int slot) {
    if (!has_slot(mixed.set, slot)) {
      mixed.append(slot, loops);
    }
  };
  add(order.slots[0]);
  add(other.slots[0]);
  std::ranges::for_each(order, add);
  return mixed;
}

/// Keeps the cheapest of the tiles that it is shown, if that beats the stepped kernel.
class Search {
 public:
  Search(const Plan& plan, const MapCosts& costs, int lanes)
      : plan_(plan),
        costs_(costs),
        lane_bits_(std::countr_zero(static_cast<unsigned>(lanes))),
        least_(costs.of_steps()) {}

  /// Tries every width, for rows that follow this order.
  void deal(const SlotOrder& for_rows, double favour, std::int64_t strip = largest<std::int64_t>) {
    const Shape& loops = plan_.loops;
    TileShape tile{deal_slots(in_slot_order(~0U, loops), for_rows, loops, favour)};
    tile.strip = std::min(strip, loops.extents[tile.sides[1].slots[0]]);
    const auto is_same = [&](const TileShape& other) {
      return other.sides == tile.sides && other.strip == tile.strip;
    };
    if (tile.sides[0].count == 0 || tile.sides[1].count == 0 ||
        std::ranges::any_of(tried_, is_same) || !separates(plan_, tile.sides)) {
      return;
    }
    tried_.push_back(tile);
    for (int bits = lane_bits_; bits <= tiled_thread_bits; ++bits) {
      tile.bits = {bits, tiled_thread_bits + lane_bits_ - bits};
      if (const double cost = costs_.of_tiles(tile); cost < least_) {
        least_ = cost;
        best_ = tile;
      }
    }
  }

  std::optional<Tiling> result() const {
    if (!best_) {
      return std::nullopt;
    }
    const auto& [sides, bits, strip, turned, rows_first] = *best_;
    return Tiling{{part_on_side(plan_, sides, false), part_on_side(plan_, sides, true)},
                  bits,
                  strip,
                  turned,
                  rows_first};
  }

 private:
  const Plan& plan_;
  const MapCosts& costs_;
  int lane_bits_;
  double least_;
  std::optional<TileShape> best_;
  std::vector<TileShape> tried_;
};

std::optional<Tiling> tiling_of(const Plan& plan, int lanes) {
  if (plan.loops.rank < 2) {
    return std::nullopt;
  }
  const MapCosts costs(plan);
  const auto [worst, next] = costs.orders_in_trouble();
  if (worst == nullptr) {
    return std::nullopt;
  }
  Search search(plan, costs, lanes);
  // Where both want the same short slots, one side's runs may be better left whole. A small job
  // would not repay the search.
  constexpr std::array favours{1.0, 16.0, 1 / 16.0};
  const bool searches = plan.loops.rank > 2 && plan.loops.size() > 1 << 22;
  for (const double favour : std::span(favours).first(searches ? favours.size() : 1)) {
    search.deal(*worst, favour);
    if (next != nullptr) {
      search.deal(*next, favour);
    }
  }
  // Two sources that run along different slots can share the rows, a sector of floats each.
  if (next != nullptr && next->slots[0] != worst->slots[0]) {
    search.deal(with_second(*worst, *next, plan.loops), 1 / 256.0, 8);
    search.deal(with_second(*next, *worst, plan.loops), 1 / 256.0, 8);
  }
  return search.result();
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

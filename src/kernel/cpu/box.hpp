// A patch of a route, and where its elements are copied to.
#pragma once

#include <vector>

#include "kernel/cpu/route.hpp"

namespace lockstep::detail {

struct Errands;

/// Offsets in bytes.
struct Move {
  std::int64_t to;
  std::int64_t from;
};

/// The `from` of an element that is the fill.
inline constexpr std::int64_t absent = lowest<std::int64_t>;

inline Move operator+(Move a, Move b) {
  return {a.to + b.to, a.from == absent || b.from == absent ? absent : a.from + b.from};
}

/// The memory of one copy.
struct Ends {
  std::byte* to;
  const std::byte* from;
  /// Nothing from here on may be read.
  const std::byte* limit;
  /// How far on lies what is worth prefetching.
  Move ahead;
  /// Null unless results are streamed.
  Errands* errands = nullptr;
};

/// Offsets count from the patch's first place in the target, and from its spot on the route.
struct Box {
  const Route& route;
  const Patch& patch;
  const Spot& spot;
  /// In bytes, and not negative.
  Slots to;

  std::int64_t extent(int slot) const { return patch.shape.extents[slot]; }
  std::int64_t from(int slot) const { return route.strides[slot] * route.element_size; }
  bool is_broken(int slot) const { return has_slot(spot.broken, slot); }

  /// Calls visit(its first move, its length, its stride in the source) on each linear stretch.
  template <class Visit>
  void for_each_stretch(int slot, Visit visit) const {
    if (!is_broken(slot)) {
      visit(Move{0, 0}, extent(slot), from(slot));
      return;
    }
    const std::int64_t origin = patch.origin[slot];
    const std::int64_t end = origin + extent(slot);
    const Piece* piece = route.find(slot, origin);
    for (std::int64_t first = origin; first < end; first = piece++->end) {
      visit(Move{(first - origin) * to[slot],
                 piece->present ? piece->at(first) * route.element_size : absent},
            std::min(end, piece->end) - first, piece->stride * route.element_size);
    }
  }

  /// Repeats the moves for each counter of a slot.
  void spread(std::vector<Move>& moves, int slot) const;
};

/// Appends the first `block` moves, shifted, `count` times.
void repeat(std::vector<Move>& moves, std::size_t block, Move first, Move pace, std::int64_t count);

}  // namespace lockstep::detail

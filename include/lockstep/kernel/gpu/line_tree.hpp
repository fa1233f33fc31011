// The tree of monoid.hpp over a line tile. Levels 0 to 3 lie within a thread, 4 to 8 within a warp,
// and 9 to 11 within the group; a tile whose lines are short stops early.
#pragma once

#include "lockstep/kernel/gpu/line_traffic.hpp"
#include "lockstep/kernel/order_free.hpp"

namespace lockstep::detail::gpu {

template <class T, class Op>
LOCKSTEP_DEVICE_INLINE T combine(const Monoid<T, Op>& monoid, T earlier, T later) {
  return invoke_on_device(monoid.op, Packet<T, 1>(earlier), Packet<T, 1>(later))[0];
}

template <int Count, class T, class Op>
LOCKSTEP_DEVICE_INLINE T subtree(const Monoid<T, Op>& monoid, const T* leaves) {
  if constexpr (Count == 1) {
    return *leaves;
  } else {
    return combine(monoid, subtree<Count / 2>(monoid, leaves),
                   subtree<Count / 2>(monoid, leaves + Count / 2));
  }
}

template <int Count, class T, class Op>
LOCKSTEP_DEVICE_INLINE void put_before_each(const Monoid<T, Op>& monoid, T sibling, T* values) {
  LOCKSTEP_UNROLL
  for (int at = 0; at < Count; ++at) {
    values[at] = combine(monoid, sibling, values[at]);
  }
}

template <class T, class Group>
LOCKSTEP_DEVICE_INLINE T exchange(const Group& group, T value, int distance) {
  using Bits = UnsignedOfSize<sizeof(T)>;
  const std::uint64_t bits = __builtin_bit_cast(Bits, value);
  std::uint64_t traded = group.exchange(static_cast<std::uint32_t>(bits), distance);
  if constexpr (sizeof(T) == 8) {
    traded |= std::uint64_t{group.exchange(static_cast<std::uint32_t>(bits >> 32), distance)} << 32;
  }
  return __builtin_bit_cast(T, static_cast<Bits>(traded));
}

/// One group's work on one tile. Every thread must make every call.
template <class T, class Group>
struct TileWork : TileTraffic<T, Group> {
  using TileTraffic<T, Group>::tile;
  using TileTraffic<T, Group>::group;
  using TileTraffic<T, Group>::shared;

  /// Leaves each line's total in the first of its places that the thread holds. Two calls on one
  /// tile take different rounds, 0 and 1.
  template <class Op>
  LOCKSTEP_DEVICE_INLINE Held<T> totals(const Monoid<T, Op>& monoid, Held<T> values,
                                        int round) const {
    LOCKSTEP_UNROLL
    for (int level = 0; level < held_levels; ++level) {
      if (level < tile.levels()) {
        LOCKSTEP_UNROLL
        for (int at = 0; at < held; at += 2 << level) {
          values[at] = combine(monoid, values[at], values[at + (1 << level)]);
        }
      }
    }
    values[0] = climb<0>(monoid, values[0], round, nullptr);
    return values;
  }

  /// Copies the value at the start of each line to the line's other places.
  LOCKSTEP_DEVICE_INLINE Held<T> spread(Held<T> values) const {
    LOCKSTEP_UNROLL
    for (int level = held_levels - 1; level >= 0; --level) {
      LOCKSTEP_UNROLL
      for (int at = 0; at < held; at += 2 << level) {
        // By value: a choice between two references would put the array in memory on AMD.
        values[at + (1 << level)] =
            Scalar::select(level < tile.levels(), values[at], values[at + (1 << level)]);
      }
    }
    return values;
  }

  template <class Op>
  LOCKSTEP_DEVICE_INLINE Held<T> scan(const Monoid<T, Op>& monoid, Held<T> values) const {
    LOCKSTEP_UNROLL
    for (int level = 0; level < held_levels; ++level) {
      if (level < tile.levels()) {
        LOCKSTEP_UNROLL
        for (int at = 0; at < held; ++at) {
          if ((at >> level & 1) != 0) {
            values[at] = combine(monoid, values[(at >> level << level) - 1], values[at]);
          }
        }
      }
    }
    climb<held>(monoid, values[held - 1], 0, values.at);
    return values;
  }

 private:
  /// From a thread's total to its line's, putting each left sibling before `Count` prefixes.
  template <int Count, int Level = held_levels, class Op>
  LOCKSTEP_DEVICE_INLINE T climb(const Monoid<T, Op>& monoid, T total, int round,
                                 T* prefixes) const {
    if constexpr (Level < tile_levels) {
      if (Level < tile.levels()) {
        constexpr int distance = 1 << (Level - held_levels);
        const std::uint32_t thread = group.thread();
        T sibling;
        if constexpr (distance < warp) {
          sibling = exchange(group, total, distance);
        } else {
          if constexpr (distance == warp) {
            if (thread % warp == 0) {
              shared.warp_totals[round][thread / warp] = total;
            }
            group.barrier();
          }
          const std::uint32_t first = ((thread ^ distance) & ~(distance - 1U)) / warp;
          sibling = subtree<distance / warp>(monoid, shared.warp_totals[round] + first);
        }
        const bool later = (thread & distance) != 0;
        if (later) {
          put_before_each<Count>(monoid, sibling, prefixes);
        }
        total = combine(monoid, later ? sibling : total, later ? total : sibling);
        return climb<Count, Level + 1>(monoid, total, round, prefixes);
      }
    }
    return total;
  }
};

}  // namespace lockstep::detail::gpu

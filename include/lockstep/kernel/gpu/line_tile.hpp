// The tile that reductions, scans and row kernels work on: 4096 elements of [outer][length][inner],
// a power of two along each.
//
// A group reads and writes it in stripes, with neighbouring threads at neighbouring addresses. In
// between, shared memory turns it so that each thread holds 16 consecutive elements of one line, or
// several whole short lines. One set of kernels thus serves every axis and every layout.
#pragma once

#include "lockstep/kernel/gpu/line_loops.hpp"
#include "lockstep/kernel/gpu/packed.hpp"
#include "lockstep/kernel/gpu/stepped.hpp"

namespace lockstep::detail::gpu {

inline constexpr int tile_threads = 256;
inline constexpr int held = 16;
inline constexpr int held_levels = 4;
inline constexpr int tile_levels = 12;

/// Spreads both stripes and held runs over the banks. It is additive over disjoint bits.
LOCKSTEP_INLINE constexpr std::uint32_t banked(std::uint32_t place) {
  return place + (place >> 5) + (place >> 10);
}

LOCKSTEP_INLINE constexpr std::uint32_t banked_pack(std::uint32_t pack) {
  return pack ^ (pack >> 3 & 7);
}

template <class T>
struct alignas(16) TileMemory {
  T tile[banked(1U << tile_levels)];
  T warp_totals[2][tile_threads / warp];
};

/// How much width of access a tile gives up to make room for whole lines.
enum class WholeLines : std::uint8_t { optional, wanted, needed };

/// Slot 0 is inner, 1 is along the line, and 2 is outer.
struct LineTile {
  LineTile(const LineLoops& loops, WholeLines whole_lines);

  LOCKSTEP_INLINE int levels() const { return bits[1]; }
  /// The number of groups along a line. It is 1 if a thread holds several lines.
  LOCKSTEP_INLINE std::int64_t segments() const { return std::int64_t{last_tile[1]} + 1; }

  /// One for each segment of each line.
  std::int64_t entries() const { return extents[0] * segments() * extents[2]; }

  /// Groups take all the lines' first segments, then their second, and so on. A group that needs
  /// earlier segments' totals thus finds them soonest.
  LOCKSTEP_INLINE Coordinates<3> index_of(std::uint32_t group) const {
    const Coordinates<3> at = decode(group);
    return {{at[0], at[2], at[1]}};
  }

  LOCKSTEP_INLINE Row<std::int64_t, 3> corner(const Coordinates<3>& index) const {
    return {{std::int64_t{index[0]} * sides[0], std::int64_t{index[1]} * sides[1],
             std::int64_t{index[2]} * sides[2]}};
  }

  LOCKSTEP_INLINE std::uint32_t side(const Coordinates<3>& index, int slot) const {
    return index[slot] == last_tile[slot] ? last_side[slot] : sides[slot];
  }

  /// Where one of a tile's lines has its entry, with the segment for the place; or -1, if the line
  /// is outside.
  LOCKSTEP_INLINE std::int64_t entry(const Coordinates<3>& index, std::uint32_t line,
                                     const Row<std::int64_t, 3>& strides) const {
    const Row<std::int64_t, 3> first = corner(index);
    const std::uint32_t inner = line & (sides[0] - 1);
    const std::uint32_t outer = line >> bits[0];
    return inner < side(index, 0) && outer < side(index, 2)
               ? dot(strides, {{first[0], index[1], first[2]}}) + dot(strides, {{inner, 0, outer}})
               : -1;
  }

  Row<std::int64_t, 3> extents;
  Row<int, 3> bits;
  /// What a group covers. Where the order is free, that may be several tiles along the line, which
  /// it combines in rounds as it reads them.
  Coordinates<3> sides;
  Coordinates<3> last_tile;
  Coordinates<3> last_side;
  Decoder<std::uint32_t, 3> decode;
  std::int64_t tiles;
};

/// A thread's part of a tile, whose lanes step along one slot.
struct Stripe {
  Row<std::int64_t, 3> at;
  std::uint32_t place_in_tile;
  /// How much is left from lane 0, of the stepping slot and of the line; 0 for a thread outside.
  std::int32_t room;
  std::int32_t room_in_line;
  std::uint32_t shared_at;
};

/// How a tile is cut into stripes that follow one array's memory.
struct Striping {
  Striping(const LineTile& tile, const Slots& byte_strides, int cell_size);

  LOCKSTEP_INLINE Stripe stripe(const LineTile& tile, std::uint32_t group,
                                std::uint32_t thread) const {
    const Coordinates<3> index = tile.index_of(group);
    Stripe result{tile.corner(index), 0, 0, 0, 0};
    Coordinates<3> local;
    Row<std::int32_t, 3> left;
    LOCKSTEP_UNROLL
    for (int slot = 0; slot < 3; ++slot) {
      local[slot] = thread >> thread_shift[slot] & thread_mask[slot];
      result.at[slot] += local[slot];
      left[slot] = static_cast<std::int32_t>(tile.side(index, slot) - local[slot]);
      result.room += left[slot] & static_cast<std::int32_t>(if_stepping[slot]);
    }
    const bool inside = left[0] > 0 && left[1] > 0 && left[2] > 0;
    result.place_in_tile = local[1];
    result.room = inside ? result.room : 0;
    result.room_in_line = left[1];
    result.shared_at = banked((local[2] << tile.bits[0] | local[0]) << tile.bits[1] | local[1]);
    return result;
  }

  template <class T>
  LOCKSTEP_INLINE T& cell(T* shared, const Stripe& stripe, int lane) const {
    return *reinterpret_cast<T*>(reinterpret_cast<char*>(shared + stripe.shared_at) +
                                 lane_bytes[lane]);
  }

  LOCKSTEP_INLINE bool has(std::int32_t room, int lane) const {
    return lane * static_cast<std::int32_t>(gap) < room;
  }

  /// How far a position moves from one lane to the next.
  LOCKSTEP_INLINE std::int64_t lane_distance(const Row<std::int64_t, 3>& strides) const {
    return (stepping_slot == 0 ? strides[0] : stepping_slot == 1 ? strides[1] : strides[2]) * gap;
  }

  Row<int, 3> thread_shift;
  Coordinates<3> thread_mask;
  int stepping_slot;
  std::uint32_t gap;
  /// All ones for the stepping slot, else zero.
  Coordinates<3> if_stepping{};
  /// From lane 0's cell in shared memory to each lane's.
  Row<std::uint32_t, held> lane_bytes;
};

}  // namespace lockstep::detail::gpu

// The tile that reductions, scans and row kernels work on: 4096 elements of [outer][length][inner],
// a power of two along each.
//
// A group reads and writes it in stripes, with neighbouring threads at neighbouring addresses. In
// between, shared memory turns it so that each thread holds 16 consecutive elements of one line, or
// several whole short lines. One set of kernels thus serves every axis and every shape.
#pragma once

#include "lockstep/kernel/gpu/packed.hpp"
#include "lockstep/kernel/gpu/stepped.hpp"
#include "lockstep/plan/lines.hpp"

namespace lockstep::detail::gpu {

inline constexpr int tile_threads = 256;
inline constexpr int held = 16;
inline constexpr int held_levels = 4;
inline constexpr int tile_levels = 12;
inline constexpr int warp = 32;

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

/// Slot 0 is inner, 1 is along the line, and 2 is outer.
struct LineTile {
  /// Makes room for whole lines if `whole_lines` says so and reads can stay efficient.
  LineTile(const Lines& lines, bool whole_lines);

  LOCKSTEP_INLINE int levels() const { return bits[1]; }
  /// The number of tiles along a line.
  std::int64_t segments() const { return divide_up(extents[1], std::int64_t{1} << bits[1]); }

  /// The tile's first coordinates.
  LOCKSTEP_INLINE Row<std::int64_t, 3> corner(std::uint32_t group) const {
    const Coordinates<3> index = decode(group);
    return {{std::int64_t{index[0]} << bits[0], std::int64_t{index[1]} << bits[1],
             std::int64_t{index[2]} << bits[2]}};
  }

  /// A thread's stripe: its lanes step along one slot.
  struct Stripe {
    Row<std::int64_t, 3> corner;
    Coordinates<3> local;
    /// How much of the stepping slot is left in the tile from lane 0; 0 for a thread outside.
    std::uint32_t room;
    std::uint32_t shared_at;
  };

  LOCKSTEP_INLINE Stripe stripe(std::uint32_t group, std::uint32_t thread) const {
    const Coordinates<3> index = decode(group);
    Stripe result{corner(group), {}, 0, 0};
    bool inside = true;
    LOCKSTEP_UNROLL
    for (int slot = 0; slot < 3; ++slot) {
      const std::uint32_t side =
          index[slot] == last_tile[slot] ? last_side[slot] : 1U << bits[slot];
      result.local[slot] = thread >> thread_shift[slot] & thread_mask[slot];
      inside = inside & (result.local[slot] < side);
      result.room += (side - result.local[slot]) & if_stepping[slot];
    }
    result.room = inside ? result.room : 0;
    const std::uint32_t line = result.local[2] << bits[0] | result.local[0];
    result.shared_at = banked(line << bits[1] | result.local[1]);
    return result;
  }

  LOCKSTEP_INLINE bool has(const Stripe& stripe, int lane) const {
    return static_cast<std::uint32_t>(lane) * gap < stripe.room;
  }

  /// The row-major position of a stripe's lane 0. Each lane lies `lane_distance` further.
  LOCKSTEP_INLINE std::int64_t position(const Stripe& stripe) const {
    const std::int64_t row =
        (stripe.corner[2] + stripe.local[2]) * extents[1] + stripe.corner[1] + stripe.local[1];
    return row * extents[0] + stripe.corner[0] + stripe.local[0];
  }

  /// Where one of a tile's lines has its entry for a segment in a dense [outer][segments][inner]
  /// array; or -1, if the line is outside.
  LOCKSTEP_INLINE std::int64_t entry(const Row<std::int64_t, 3>& first, std::uint32_t line,
                                     std::int64_t segment) const {
    const std::int64_t inner = first[0] + (line & ((1U << bits[0]) - 1));
    const std::int64_t outer = first[2] + (line >> bits[0]);
    return inner < extents[0] && outer < extents[2]
               ? (outer * decode.by[1].value() + segment) * extents[0] + inner
               : -1;
  }

  Row<std::int64_t, 3> extents;
  Row<int, 3> bits;
  Coordinates<3> last_tile;
  Coordinates<3> last_side;
  Row<int, 3> thread_shift;
  Coordinates<3> thread_mask;
  Decoder<std::uint32_t, 3> decode;
  Stepping stepping;
  /// All ones for the stepping slot, else zero.
  Coordinates<3> if_stepping{};
  std::uint32_t gap;
  std::int64_t lane_distance;
  Row<std::uint32_t, held> lane_shared_at;
  std::int64_t tiles;
};

}  // namespace lockstep::detail::gpu

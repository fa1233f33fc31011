// Elementwise assignment by tiles, for permuted or remapped operands.
//
// The loops are dealt out to two sides, each flattened: columns follow the target through memory,
// and rows follow the sources. An address is then a column's part plus a row's part. A group works
// those parts out once for its tile, so neither rank nor pads cost anything for each element. A
// source that runs along the rows is read that way, and turned in shared memory.
#pragma once

#include <optional>

#include "lockstep/kernel/gpu/packed.hpp"
#include "lockstep/kernel/gpu/stepped.hpp"

namespace lockstep::detail::gpu {

inline constexpr int tiled_thread_bits = 8;
/// Each has a table in shared memory.
inline constexpr int most_tiled_sources = 12;

struct Tiling {
  /// The columns, then the rows: their loops, and their part of each access.
  std::array<Plan, 2> sides;
  /// A tile's extents, as powers of two.
  std::array<int, 2> bits;
  /// The rows' first loop runs in strips of this width, and all their other loops run for each
  /// strip. A tile then holds runs of the second loop too.
  std::int64_t strip;
  /// One bit for each source.
  unsigned turned;
  /// Whether consecutive groups go down the rows.
  bool rows_first;
};

/// None where the stepped kernel would do as well, or a term spans several loops.
std::optional<Tiling> choose_tiling(const Plan& plan, int lanes, int most_loops);

template <class Formula, int Rank, bool Boxed, int Terms>
struct TiledMap {
  static constexpr int threads = 1 << tiled_thread_bits;
  static constexpr int lanes = widest_element<Formula> <= 2 && math_weight<Formula> == 0 ? 16 : 8;
  /// The target's number, after the sources'.
  static constexpr int target = Formula::operands;
  using Result = Stored<typename Formula::Value>;
  using Entries = Row<std::uint32_t, lanes>;

  /// Tables list a tile's columns, then its rows.
  struct alignas(16) Shared {
    std::uint32_t offsets[target + 1][threads + lanes];
    /// One bit for each array that has an element there.
    std::uint32_t presence[threads + lanes];
    // One spare cell a column keeps both directions free of bank conflicts.
    UnsignedOfSize<(widest_element<Formula> < 4 ? 4 : widest_element<Formula>)>
        cells[threads * (lanes + 1)];
  };

  struct Side {
    using Source = SteppedAccess<std::int32_t, Rank - 1, Boxed, Terms>;

    Side(const Plan& plan, std::int64_t strip_width, int the_bits)
        : sources(kernel_accesses<Source, Formula::operands>(plan.sources, Stepping{0, 1})),
          target_address(plan.targets[0].address),
          strip(static_cast<std::uint32_t>(strip_width)),
          first_extent(static_cast<std::uint32_t>(plan.loops.extents[0])),
          bits(the_bits) {
      Shape one_strip = plan.loops;
      one_strip.extents[0] = strip;
      decode = Decoder<std::uint32_t, Rank>(one_strip.extents);
      size = static_cast<std::uint32_t>(one_strip.size() * divide_up(first_extent, strip));
    }

    std::uint32_t tiles() const { return ((size - 1) >> bits) + 1; }

    LOCKSTEP_DEVICE_INLINE void describe(std::uint32_t position, std::uint32_t entry,
                                         Shared& shared) const {
      const Coordinates<Rank> in_strips = decode(position);
      Coordinates<Rank - 1> at;
      LOCKSTEP_UNROLL
      for (int slot = 0; slot < Rank - 1; ++slot) {
        at[slot] = in_strips[slot] + (slot == 0 ? in_strips[Rank - 1] * strip : 0);
      }
      const bool inside = at[0] < first_extent;
      at[0] = inside ? at[0] : 0;
      std::uint32_t presence = 1U << target;
      LOCKSTEP_UNROLL
      for (int source = 0; source < target; ++source) {
        const auto found = sources[source].template locate<1>({at, at[0], 1, 1});
        shared.offsets[source][entry] = found.addresses[0];
        presence |= std::uint32_t{found.present[0]} << source;
      }
      shared.offsets[target][entry] = target_address.at(at);
      shared.presence[entry] = inside ? presence : 0;
    }

    Row<Source, Formula::operands> sources;
    Form<std::uint32_t, Rank - 1> target_address;
    Decoder<std::uint32_t, Rank> decode;
    std::uint32_t strip;
    std::uint32_t first_extent;
    std::uint32_t size;
    int bits;
  };

  /// A thread's elements: one place on the side that threads run along, and `lanes` on the other.
  struct Stripe {
    const Shared& shared;
    std::uint32_t own_entry;
    std::uint32_t first_entry;

    LOCKSTEP_DEVICE_INLINE Entries lanes_of(const std::uint32_t* table) const {
      Entries entries;
      LOCKSTEP_UNROLL
      for (int lane = 0; lane < lanes; lane += 4) {
        const auto pack =
            *reinterpret_cast<const Pack<std::uint32_t, 4>*>(table + first_entry + lane);
        Packet<std::uint32_t, 4>::load(pack.lanes).store(entries.at + lane);
      }
      return entries;
    }

    LOCKSTEP_DEVICE_INLINE Located<std::uint32_t, lanes> locate(int array) const {
      const std::uint32_t own_bit = shared.presence[own_entry] & 1U << array;
      const Entries presence = lanes_of(shared.presence);
      Located<std::uint32_t, lanes> found{lanes_of(shared.offsets[array]), {}};
      LOCKSTEP_UNROLL
      for (int lane = 0; lane < lanes; ++lane) {
        found.addresses[lane] += shared.offsets[array][own_entry];
        // A place outside has the address of one inside, so only pads need reads checked.
        found.present[lane] = (!Boxed && array != target) || (presence[lane] & own_bit) != 0;
      }
      return found;
    }
  };

  template <class Group>
  struct Operands {
    static constexpr int lanes = TiledMap::lanes;

    const TiledMap& kernel;
    const Group& group;
    Shared& shared;

    LOCKSTEP_DEVICE_INLINE std::uint32_t width() const { return 1U << kernel.columns.bits; }
    LOCKSTEP_DEVICE_INLINE std::uint32_t height() const { return 1U << kernel.rows.bits; }

    /// The thread's place along a side of this many bits, and its first place on the other side.
    LOCKSTEP_DEVICE_INLINE Coordinates<2> place(int bits) const {
      return {{group.thread() & ((1U << bits) - 1), (group.thread() >> bits) * lanes}};
    }

    LOCKSTEP_DEVICE_INLINE Stripe own_stripe() const {
      const Coordinates<2> at = place(kernel.columns.bits);
      return {shared, at[0], width() + at[1]};
    }

    template <class T>
    LOCKSTEP_DEVICE_INLINE Values<T, lanes> read(Load<T> /*leaf*/, int operand) const {
      const bool turns = (kernel.turned >> operand & 1) != 0;
      const Coordinates<2> at = place(turns ? kernel.rows.bits : kernel.columns.bits);
      const Stripe stripe{shared, at[0] + (turns ? width() : 0), at[1] + (turns ? 0 : width())};
      auto values =
          kernel.columns.sources[operand].template load<Stored<T>>(stripe.locate(operand));
      if (turns) {
        turn(values, at, operand);
      }
      return from_stored<T, lanes>(values.at);
    }

    template <class Leaf>
    LOCKSTEP_DEVICE_INLINE auto read(Leaf leaf, int operand) const {
      return own_stripe().locate(operand).read(leaf);
    }

    template <class T>
    LOCKSTEP_DEVICE_INLINE void turn(Row<T, lanes>& values, Coordinates<2> from,
                                     int operand) const {
      if (operand > 0) {
        group.barrier();
      }
      const std::uint32_t pitch = height() + 1;
      LOCKSTEP_UNROLL
      for (int lane = 0; lane < lanes; ++lane) {
        *reinterpret_cast<T*>(shared.cells + ((from[1] + static_cast<std::uint32_t>(lane)) * pitch +
                                              from[0])) = values[lane];
      }
      group.barrier();
      const Coordinates<2> to = place(kernel.columns.bits);
      const auto* const cells = shared.cells + (to[0] * pitch + to[1]);
      LOCKSTEP_UNROLL
      for (int lane = 0; lane < lanes; ++lane) {
        values[lane] = *reinterpret_cast<const T*>(cells + lane);
      }
    }
  };

  TiledMap(const Formula& the_formula, const Tiling& tiling)
      : formula(the_formula),
        columns(tiling.sides[0], tiling.sides[0].loops.extents[0], tiling.bits[0]),
        rows(tiling.sides[1], tiling.strip, tiling.bits[1]),
        results(static_cast<Result*>(const_cast<void*>(tiling.sides[0].targets[0].data))),
        turned(tiling.turned),
        rows_first(tiling.rows_first),
        inner_tiles(rows_first ? rows.tiles() : columns.tiles()) {}

  std::int64_t groups() const { return std::int64_t{columns.tiles()} * rows.tiles(); }

  template <class Group>
  LOCKSTEP_DEVICE_INLINE void operator()(const Group& group, Shared& shared) const {
    const Operands<Group> operands{*this, group, shared};
    const auto [outer, inner] = divmod(group.index(), inner_tiles);
    if (const std::uint32_t column = group.thread(); column < operands.width()) {
      columns.describe(((rows_first ? outer : inner) << columns.bits) + column, column, shared);
    }
    if (const std::uint32_t row = threads - 1 - group.thread(); row < operands.height()) {
      rows.describe(((rows_first ? inner : outer) << rows.bits) + row, operands.width() + row,
                    shared);
    }
    group.barrier();
    const auto values = to_stored(evaluate<true>(formula, operands));
    operands.own_stripe().locate(target).store(results, values);
  }

  Formula formula;
  Side columns;
  Side rows;
  Result* results;
  unsigned turned;
  bool rows_first;
  Divisor<std::uint32_t> inner_tiles;
};

}  // namespace lockstep::detail::gpu

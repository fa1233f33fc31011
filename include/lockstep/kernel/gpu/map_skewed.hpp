// Elementwise assignment from a reshape of a permuted array into a permuted target.
//
// The two factor the row-major position differently, so no box of loops has runs of both. But each
// runs through memory as the position grows by a step of its own. A tile's positions are a row's
// part plus a column's part, multiples of those two steps, taken modulo a period so that the tiles
// cover the array. Threads evaluate along the rows, and store along the columns.
#pragma once

#include <optional>

#include "lockstep/kernel/gpu/map_tiled.hpp"

namespace lockstep::detail::gpu {

inline constexpr int skewed_lane_bits = 3;

/// An address as a function of the position: offset + the sum of weight * (position / divisor).
struct Quotients {
  struct Quotient {
    std::int64_t divisor;
    std::int64_t weight;
  };

  const void* data;
  std::int64_t offset;
  /// By rising divisor, from 1.
  std::vector<Quotient> quotients;
};

struct Skew {
  /// Its loops move by 1, by a part, by its step, and by the unit.
  struct Side {
    Shape loops;
    std::int64_t step;
    /// Of a tile's extent.
    int bits;
  };

  std::vector<Quotients> sources;
  Quotients target;
  /// The columns, then the rows.
  std::array<Side, 2> sides;
  /// This many neighbouring positions stay together.
  std::int64_t unit;
  /// The positions fall into parts of this size, which are skewed alike.
  std::int64_t part;
  /// No less than a part.
  std::int64_t period;
  /// Whether consecutive groups go down the rows.
  bool rows_first;
};

/// None unless a source is such a reshape, and no address divides more often than this.
std::optional<Skew> choose_skew(const Plan& plan, int most_divisions);

template <int Divisions>
struct QuotientAccess {
  QuotientAccess() = default;
  explicit QuotientAccess(const Quotients& address)
      : data(const_cast<void*>(address.data)),
        offset(static_cast<std::uint32_t>(address.offset)),
        slope(static_cast<std::uint32_t>(address.quotients[0].weight)) {
    for (int at = 1; at < std::ssize(address.quotients); ++at) {
      const auto [divisor, weight] = address.quotients.data()[at];
      divisors[at - 1] = Divisor<std::uint32_t>(static_cast<std::uint32_t>(divisor));
      weights[at - 1] = static_cast<std::uint32_t>(weight);
    }
  }

  /// Negative positions are outside.
  template <int N>
  LOCKSTEP_INLINE Located<std::uint32_t, N> locate(const Row<std::int32_t, N>& positions) const {
    Located<std::uint32_t, N> found;
    LOCKSTEP_UNROLL
    for (int lane = 0; lane < N; ++lane) {
      const auto position = static_cast<std::uint32_t>(positions[lane]);
      found.addresses[lane] = offset + slope * position;
      LOCKSTEP_UNROLL
      for (int at = 0; at < Divisions; ++at) {
        found.addresses[lane] += weights[at] * (position / divisors[at]);
      }
      found.present[lane] = positions[lane] >= 0;
    }
    return found;
  }

  void* data = nullptr;
  std::uint32_t offset = 0;
  std::uint32_t slope = 0;
  Row<Divisor<std::uint32_t>, Divisions> divisors{};
  Row<std::uint32_t, Divisions> weights{};
};

template <class Formula, int Divisions>
struct SkewedMap {
  static constexpr int threads = 1 << tiled_thread_bits;
  static constexpr int lanes = 1 << skewed_lane_bits;
  using Result = Stored<typename Formula::Value>;
  using Positions = Row<std::int32_t, lanes>;

  struct alignas(8) Entry {
    std::uint32_t in_period;
    /// Negative past the end of a side.
    std::int32_t part_start;
  };

  struct Shared {
    /// A tile's columns, then its rows.
    Entry entries[threads + lanes];
    Result cells[threads * (lanes + 1)];
  };

  struct Side {
    explicit Side(const Skew::Side& side)
        : decode(side.loops.extents),
          step(static_cast<std::uint32_t>(side.step)),
          size(static_cast<std::uint32_t>(side.loops.size())),
          bits(side.bits) {}

    std::uint32_t tiles() const { return ((size - 1) >> bits) + 1; }

    Decoder<std::uint32_t, 4> decode;
    std::uint32_t step;
    std::uint32_t size;
    int bits;
  };

  struct Operands {
    static constexpr int lanes = SkewedMap::lanes;

    const QuotientAccess<Divisions>* sources;
    Positions positions;

    template <class T>
    LOCKSTEP_DEVICE_INLINE Values<T, lanes> read(Load<T> /*leaf*/, int operand) const {
      const auto* const data = static_cast<const Stored<T>*>(sources[operand].data);
      return from_stored<T, lanes>(sources[operand].locate(positions).load(data, Stored<T>{}).at);
    }

    template <class Leaf>
    LOCKSTEP_DEVICE_INLINE auto read(Leaf leaf, int operand) const {
      return sources[operand].locate(positions).read(leaf);
    }
  };

  SkewedMap(const Formula& the_formula, const Skew& skew)
      : formula(the_formula),
        sources(kernel_accesses<QuotientAccess<Divisions>, Formula::operands>(skew.sources)),
        target(skew.target),
        columns(skew.sides[0]),
        rows(skew.sides[1]),
        unit(static_cast<std::uint32_t>(skew.unit)),
        part(static_cast<std::uint32_t>(skew.part)),
        period(static_cast<std::uint64_t>(skew.period)),
        rows_first(skew.rows_first),
        inner_tiles(rows_first ? rows.tiles() : columns.tiles()) {}

  std::int64_t groups() const { return std::int64_t{columns.tiles()} * rows.tiles(); }

  template <class Group>
  LOCKSTEP_DEVICE_INLINE void operator()(const Group& group, Shared& shared) const {
    const std::uint32_t thread = group.thread();
    const std::uint32_t width = 1U << columns.bits;
    const std::uint32_t height = 1U << rows.bits;
    const auto [outer, inner] = divmod(group.index(), inner_tiles);
    if (thread < width) {
      shared.entries[thread] = describe(columns, (rows_first ? outer : inner) * width + thread);
    }
    if (const std::uint32_t row = threads - 1 - thread; row < height) {
      shared.entries[width + row] = describe(rows, (rows_first ? inner : outer) * height + row);
    }
    group.barrier();
    std::uint32_t row = thread & (height - 1);
    std::uint32_t column = (thread >> rows.bits) * lanes;
    const Operands operands{sources.at, join(shared.entries[width + row], shared.entries + column)};
    auto values = to_stored(evaluate<true>(formula, operands));
    LOCKSTEP_UNROLL
    for (int lane = 0; lane < lanes; ++lane) {
      shared.cells[(column + static_cast<std::uint32_t>(lane)) * (height + 1) + row] = values[lane];
    }
    group.barrier();
    column = thread & (width - 1);
    row = (thread >> columns.bits) * lanes;
    const Result* const cells = shared.cells + (column * (height + 1) + row);
    LOCKSTEP_UNROLL
    for (int lane = 0; lane < lanes; ++lane) {
      values[lane] = cells[lane];
    }
    target.locate(join(shared.entries[column], shared.entries + width + row))
        .store(static_cast<Result*>(target.data), values);
  }

  LOCKSTEP_DEVICE_INLINE Entry describe(const Side& side, std::uint32_t place) const {
    const Coordinates<4> at = side.decode(place);
    const std::uint64_t moved = std::uint64_t{at[2]} * side.step + (at[0] + at[3] * unit);
    return {static_cast<std::uint32_t>(moved % period),
            place < side.size ? static_cast<std::int32_t>(at[1] * part) : -1};
  }

  /// Where one side's entry meets some of the other's. Only one side has parts.
  LOCKSTEP_DEVICE_INLINE Positions join(Entry own, const Entry* others) const {
    Positions positions;
    LOCKSTEP_UNROLL
    for (int lane = 0; lane < lanes; ++lane) {
      const Entry other = others[lane];
      const std::uint32_t sum = own.in_period + other.in_period;
      const std::uint32_t wrapped = sum - static_cast<std::uint32_t>(period.value());
      const std::uint32_t in_part = wrapped < sum ? wrapped : sum;
      const std::int32_t start = own.part_start | other.part_start;
      const bool inside = (in_part < part) & (start >= 0);
      positions[lane] = inside ? start + static_cast<std::int32_t>(in_part) : -1;
    }
    return positions;
  }

  Formula formula;
  Row<QuotientAccess<Divisions>, Formula::operands> sources;
  QuotientAccess<Divisions> target;
  Side columns;
  Side rows;
  std::uint32_t unit;
  std::uint32_t part;
  Divisor<std::uint64_t> period;
  bool rows_first;
  Divisor<std::uint32_t> inner_tiles;
};

}  // namespace lockstep::detail::gpu

// The loop that transposes squares of registers.
#pragma once

#include "kernel/cpu/bits.hpp"
#include "kernel/cpu/transposer.hpp"
#include "packet/errands.hpp"

namespace lockstep::detail {

/// Interleaves the lower or upper halves of a's and b's spans, `Grain` bytes at a time.
template <int Grain, int Span, int Half, class V, int... Lane>
LOCKSTEP_HOST_INLINE V interleave(const V& a, const V& b,
                                  std::integer_sequence<int, Lane...> /*lanes*/) {
  constexpr int width = sizeof(V);
  constexpr int size = width / sizeof...(Lane);
  constexpr auto source = [](int byte) constexpr {
    const int grain = byte % Span / Grain;
    return (grain % 2 * width + byte / Span * Span + Half * Span / 2 + grain / 2 * Grain +
            byte % Grain) /
           size;
  };
  using Raw = typename Vector<UnsignedOfSize<size>, width>::Raw;
  return V(__builtin_shufflevector((Raw)a.raw, (Raw)b.raw, source(Lane * size)...));
}

/// Within each span. With fewer rows than grains, a span ends up with several short columns.
template <int Grain, int Span, class V, int Count>
LOCKSTEP_HOST_INLINE void transpose_spans(V (&rows)[Count]) {
  constexpr std::make_integer_sequence<int, sizeof(V) / std::min(Grain, 8)> lanes;
  LOCKSTEP_UNROLL
  for (int round = 1; round < Count; round *= 2) {
    V next[Count];
    LOCKSTEP_UNROLL
    for (int pair = 0; pair < Count / 2; ++pair) {
      next[2 * pair] = interleave<Grain, Span, 0>(rows[pair], rows[pair + Count / 2], lanes);
      next[2 * pair + 1] = interleave<Grain, Span, 1>(rows[pair], rows[pair + Count / 2], lanes);
    }
    LOCKSTEP_UNROLL
    for (int row = 0; row < Count; ++row) {
      rows[row] = next[row];
    }
  }
}

/// Transposes in two stages: blocks of 16 bytes between registers, and then units within blocks,
/// where interleaving is cheapest.
template <class P, int Side>
struct Transposer::Loop {
  using Bytes = typename P::Bytes;
  static constexpr int width = P::shape.width;
  static constexpr int blocks = width / 16;
  static constexpr int units = Side / blocks;

  /// Whether a register holds two rows, or two columns.
  static constexpr bool pairs = blocks == 1 && requires { typename P::Pair; };

  template <int Parity>
  static LOCKSTEP_HOST_INLINE Bytes every_other_block(const Bytes& a, const Bytes& b) {
    using Raw = typename Vector<std::uint64_t, width>::Raw;
    constexpr int at = 2 * Parity;
    return Bytes(__builtin_shufflevector((Raw)a.raw, (Raw)b.raw, at, at + 1, at + 4, at + 5, at + 8,
                                         at + 9, at + 12, at + 13));
  }

  using Held = Bytes[blocks][units];

  /// Loading halves does one round of the transposition, and crosses fewer cache lines.
  template <int Half>
  static LOCKSTEP_HOST_INLINE void hold_half(Held& held, int unit, const std::byte* const* firsts) {
    const Bytes low = P::load_halves(firsts[0] + 32 * Half, firsts[1] + 32 * Half);
    const Bytes high = P::load_halves(firsts[2] + 32 * Half, firsts[3] + 32 * Half);
    held[2 * Half][unit] = every_other_block<0>(low, high);
    held[2 * Half + 1][unit] = every_other_block<1>(low, high);
  }

  template <bool Plain>
  static LOCKSTEP_HOST_INLINE void load(Held& held, const std::byte* source,
                                        const std::int64_t* columns, const Group& row_group,
                                        const Bytes& fill) {
    const auto into_units = P::pattern_of(row_group.window);
    const bool needs_all = Side <= 16 || row_group.count > Side / 2;
#pragma GCC unroll 4
    for (int unit = 0; unit < units; ++unit) {
      const std::byte* firsts[blocks];
      LOCKSTEP_UNROLL
      for (int block = 0; block < blocks; ++block) {
        firsts[block] = source + columns[block * units + unit];
      }
      if constexpr (Plain && blocks == 4) {
        hold_half<0>(held, unit, firsts);
        if (needs_all) {
          hold_half<1>(held, unit, firsts);
        }
      } else if constexpr (Plain && blocks == 2) {
        held[0][unit] = P::load_halves(firsts[0], firsts[1]);
        held[1][unit] = P::load_halves(firsts[0] + 16, firsts[1] + 16);
      } else {
        Bytes some[blocks];
        LOCKSTEP_UNROLL
        for (int block = 0; block < blocks; ++block) {
          const Bytes loaded = P::load(firsts[block]);
          some[block] = Plain ? loaded : P::pick(fill, loaded, into_units);
        }
        transpose_spans<16, width>(some);
        LOCKSTEP_UNROLL
        for (int block = 0; block < blocks; ++block) {
          held[block][unit] = some[block];
        }
      }
    }
  }

  template <bool Plain, int Part>
  static LOCKSTEP_HOST_INLINE void store(const Held& held, std::byte* target,
                                         const std::int64_t* rows, int count,
                                         const Group& column_group, const Bytes& fill) {
    const auto from_units = P::pattern_of(column_group.window);
    const Outlet outlet = column_group.outlet;
    const auto finish = [&](int block) __attribute__((always_inline)) {
      Bytes some[units];
      LOCKSTEP_UNROLL
      for (int unit = 0; unit < units; ++unit) {
        some[unit] = held[block][unit];
      }
      transpose_spans<16 / units, 16>(some);
      LOCKSTEP_UNROLL
      for (int unit = units - 1; unit >= 0; --unit) {
        std::byte* const row = target + rows[block * units + unit];
        store_through<P, Part>(outlet, row,
                               Plain ? some[unit] : P::pick(fill, some[unit], from_units));
      }
    };
    // Rows past the count go first, to the place of the last, which overwrites them.
    // Unrolled, a square that fits the registers stays in them.
    if constexpr (Side <= 16) {
      LOCKSTEP_UNROLL
      for (int block = blocks - 1; block >= 0; --block) {
        if (block * units < count) {
          finish(block);
        }
      }
    } else {
      LOCKSTEP_NO_UNROLL
      for (int block = (count - 1) / units; block >= 0; --block) {
        finish(block);
      }
    }
  }

  /// The same two steps in half as many registers, which then need not be spilled.
  template <bool Plain, class Pair>
  static LOCKSTEP_HOST_INLINE void load(Pair (&held)[Side / 2], const std::byte* source,
                                        const std::int64_t* columns, const Group& row_group,
                                        const Bytes& fill)
    requires pairs
  {
    const auto into_units = P::pattern_of(row_group.window);
    LOCKSTEP_UNROLL
    for (int at = 0; at < Side / 2; ++at) {
      const Pair loaded = P::load_halves(source + columns[at], source + columns[Side / 2 + at]);
      held[at] = Plain ? loaded : P::pick(fill, loaded, into_units);
    }
    transpose_spans<16 / Side, 16>(held);
  }

  template <bool Plain, int Part, class Pair>
  static LOCKSTEP_HOST_INLINE void store(const Pair (&held)[Side / 2], std::byte* target,
                                         const std::int64_t* rows, int count,
                                         const Group& column_group, const Bytes& fill)
    requires pairs
  {
    const auto from_units = P::pattern_of(column_group.window);
    const Outlet outlet = column_group.outlet;
    LOCKSTEP_UNROLL
    for (int at = Side / 2 - 1; at >= 0; --at) {
      if (2 * at < count) {
        const auto quarters = (typename Vector<std::uint64_t, 32>::Raw)held[at].raw;
        const Pair joined(__builtin_shufflevector(quarters, quarters, 0, 2, 1, 3));
        const auto both =
            (decltype(quarters))(Plain ? joined : P::pick(fill, joined, from_units)).raw;
        store_through<P, Part>(outlet, target + rows[2 * at + 1],
                               Bytes(__builtin_shufflevector(both, both, 2, 3)));
        store_through<P, Part>(outlet, target + rows[2 * at],
                               Bytes(__builtin_shufflevector(both, both, 0, 1)));
      }
    }
  }

  /// Stands in for columns that are absent, or that cannot be loaded whole.
  struct Spare {
    std::byte bytes[Side * width];
    std::int64_t columns[Side];

    [[gnu::noinline]] void hold(const std::byte* source, const std::int64_t* offsets,
                                const std::byte* limit, std::uint64_t fill) {
      fill_bits(bytes, Side * width / 8, 8, fill);
      for (std::int64_t column = 0; column < Side; ++column) {
        columns[column] = column * width;
        if (source != nullptr) {
          const std::byte* const first = source + offsets[column];
          std::copy_n(first, std::min<std::int64_t>(width, limit - first), bytes + column * width);
        }
      }
    }
  };

  static LOCKSTEP_HOST_INLINE void run_errands(const Transposer& job, const Ends& ends,
                                               std::int64_t step) {
    if (ends.ahead.from != 0) {
      job.source_lines_.prefetch_share(step, ends.from, ends.ahead.from);
    }
    if (ends.ahead.to != 0) {
      job.target_lines_.prefetch_share(step, ends.to, ends.ahead.to);
    }
    if (ends.errands != nullptr) {
      ends.errands->stores.step<width>();
    }
  }

  static LOCKSTEP_HOST_INLINE void run(const Transposer* job, const Ends* ends) {
    const Bytes fill = P::repeat(job->fill_);
    const bool has_errands =
        ends->ahead.from != 0 || ends->ahead.to != 0 || ends->errands != nullptr;
    const std::span<const Group> row_groups = job->row_groups_;
    const std::span<const Group> column_groups = job->column_groups_;
    const std::int64_t* const first_rows = job->rows_.data();
    alignas(width) Spare spare;
    std::int64_t step = 0;
    for (const Move place : job->places_) {
      const bool present = place.from != absent;
      const std::byte* const from = ends->from + (present ? place.from : 0);
      std::byte* const to = ends->to + place.to;
      const bool is_simple =
          present && !has_errands && ends->limit - from >= job->furthest_ + width;
      const std::int64_t* group_columns = job->columns_.data();
      for (const Group& column_group : column_groups) {
        std::byte* const target = to + column_group.window.offset;
        const std::int64_t* rows = first_rows;
        for (const Group& row_group : row_groups) {
          const std::byte* source = from + row_group.window.offset;
          const std::int64_t* columns = group_columns;
          if (!is_simple) {
            run_errands(*job, *ends, step++);
            if (!present || ends->limit - source < column_group.furthest + width) [[unlikely]] {
              spare.hold(present ? source : nullptr, columns, ends->limit, job->fill_);
              source = spare.bytes;
              columns = spare.columns;
            }
          }
          std::conditional_t<pairs, Vector<std::uint8_t, 32>[Side / 2], Held> held;
          row_group.is_plain ? load<true>(held, source, columns, row_group, fill)
                             : load<false>(held, source, columns, row_group, fill);
          if (column_group.is_plain) {
            store<true, width>(held, target, rows, row_group.count, column_group, fill);
          } else {
            P::with_part(column_group.outlet, [&](auto part) __attribute__((always_inline)) {
              store<false, part()>(held, target, rows, row_group.count, column_group, fill);
            });
          }
          rows += Side;
        }
        group_columns += Side;
      }
    }
  }
};

}  // namespace lockstep::detail

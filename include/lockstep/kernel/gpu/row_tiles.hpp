// softmax and its kin on a GPU, for rows that fit in a tile: one read and one write.
#pragma once

#include "lockstep/kernel/gpu/line_tree.hpp"
#include "lockstep/kernel/gpu/shares.hpp"
#include "lockstep/kernel/row_program.hpp"

namespace lockstep::detail::gpu {

/// With `LongRows`, a thread holds part of one row, so what is the same along it is one value.
template <class Reader, class Program, bool LongRows>
struct RowTiles {
  static constexpr int threads = tile_threads;
  using T = typename Program::Value;
  using Shared = TileMemory<T>;
  using One = Packet<T, 1>;
  using All = Packet<T, held>;
  using PerRow = std::conditional_t<LongRows, One, All>;

  struct Weigh {
    const Program& program;

    LOCKSTEP_INLINE One operator()(const One& value, std::uint32_t place) const {
      return Program::exponential || program.weights == nullptr
                 ? value
                 : value * program.weights[place] + program.biases[place];
    }
  };

  std::int64_t groups() const { return tile.tiles; }

  template <class Group>
  static LOCKSTEP_DEVICE_INLINE PerRow per_row(const TileWork<T, Group>& work,
                                               const Held<T>& totals) {
    return PerRow::load(LongRows ? totals.at : work.spread(totals).at);
  }

  static LOCKSTEP_DEVICE_INLINE All per_place(const PerRow& value) {
    if constexpr (LongRows) {
      return value[0];
    } else {
      return value;
    }
  }

  LOCKSTEP_DEVICE_INLINE Packet<std::uint32_t, held> places(std::uint32_t thread) const {
    const std::uint32_t in_row = (1U << tile.levels()) - 1;
    Held<std::uint32_t> along;
    LOCKSTEP_UNROLL
    for (int at = 0; at < held; ++at) {
      const auto own = static_cast<std::uint32_t>(at);
      along[at] = (thread * held & in_row) + (LongRows ? own : own & in_row);
    }
    return Packet<std::uint32_t, held>::load(along.at);
  }

  struct Terms {
    /// What the last step takes.
    All unscaled;
    Held<T> addends;
    /// Whether any may be too small for `SharesOf` to take unchecked.
    bool has_small = false;
  };

  /// Masked places, and those past the end of a row, which hold -infinity, are kept from the
  /// exponential's rare path.
  static LOCKSTEP_DEVICE_INLINE Terms exponentials(const All& centred) {
    constexpr T underflows = std::same_as<T, float> ? -110 : -750;
    const bool has_small = rarely(centred < SharesOf<T>::log_of_least);
    All terms = centred;
    if (has_small) {
      terms = where(centred < underflows, All(0), centred);
    }
    terms = invoke_on_device(typename Program::Term{}, terms);
    if (has_small) {
      terms = where(centred < underflows, All(0), terms);
    }
    return {Program::finishes_terms ? terms : centred, to_stored(terms), has_small};
  }

  /// For a tile that starts so many places into its rows.
  LOCKSTEP_DEVICE_INLINE Terms terms_of(const Held<T>& values, const PerRow& shift,
                                        std::uint32_t thread, std::uint32_t start) const {
    const All centred = All::load(values.at) - per_place(shift);
    if constexpr (Program::exponential) {
      return exponentials(centred);
    } else {
      const auto inside = places(thread) < static_cast<std::uint32_t>(tile.extents[1]) - start;
      return {centred, to_stored(where(inside, invoke_on_device(typename Program::Term{}, centred),
                                       All(Program::sum().identity)))};
    }
  }

  template <class Group>
  LOCKSTEP_DEVICE_INLINE void write(const TileWork<T, Group>& work, const All& values) const {
    work.write(reader, to_stored(values), results, Weigh{program});
  }

  template <class Group>
  LOCKSTEP_DEVICE_INLINE void operator()(const Group& group, Shared& shared) const {
    const TileWork<T, Group> work{{tile, group, shared}};
    const Held<T> values = work.read(reader, Program::first_reduction());
    const PerRow shift =
        program.shift_from(per_row(work, work.totals(Program::first_reduction(), values, 0)));
    const Terms found = terms_of(values, shift, group.thread(), 0);
    const All scale = per_place(
        program.scale_from(per_row(work, work.totals(Program::sum(), found.addends, 1)), shift));
    if constexpr (Program::reduces && LongRows) {
      work.write_line_start(scale[0], results.data, results.placement);
    } else if constexpr (Program::reduces) {
      work.write_line_starts(to_stored(scale), results.data, results.placement);
    } else if constexpr (Program::finishes_terms && LongRows) {
      write(work, SharesOf<T>(scale[0])(found.unscaled, found.has_small));
    } else {
      write(work, typename Program::Finish{}(found.unscaled, scale));
    }
  }

  Reader reader;
  LineTile tile;
  Program program;
  LineResults<T> results;
};

}  // namespace lockstep::detail::gpu

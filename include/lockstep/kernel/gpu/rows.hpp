// softmax and its kin on a GPU, for rows that fit in a tile: one read and one write.
#pragma once

#include "lockstep/kernel/gpu/line_tree.hpp"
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

  template <class Group>
  LOCKSTEP_DEVICE_INLINE void operator()(const Group& group, Shared& shared) const {
    const TileWork<T, Group> work{{tile, group, shared}};
    const Held<T> values = work.read(reader, Program::first_reduction());
    const PerRow shift =
        program.shift_from(per_row(work, work.totals(Program::first_reduction(), values, 0)));
    // Places past the end of a row hold 0, so that they take no function's rare path.
    const auto inside = places(group.thread()) < static_cast<std::uint32_t>(tile.extents[1]);
    const All centred = where(inside, All::load(values.at) - per_place(shift), All(0));
    const Held<T> terms = to_stored(where(
        inside, invoke_on_device(typename Program::Term{}, centred), All(Program::sum().identity)));
    const All scale =
        per_place(program.scale_from(per_row(work, work.totals(Program::sum(), terms, 1)), shift));
    if constexpr (Program::reduces && LongRows) {
      work.write_line_start(scale[0], results.data, results.placement);
    } else if constexpr (Program::reduces) {
      work.write_line_starts(to_stored(scale), results.data, results.placement);
    } else {
      const All unscaled = Program::finishes_terms ? All::load(terms.at) : centred;
      work.write(reader, to_stored(typename Program::Finish{}(unscaled, scale)), results,
                 Weigh{program});
    }
  }

  Reader reader;
  LineTile tile;
  Program program;
  LineResults<T> results;
};

/// Does nothing, and returns false, unless a tile holds whole rows and three loops read them.
template <Indexing indexing, class Device, class Formula, class Program>
bool rows(const Device& device, const Formula& formula, const Lines& lines, const Program& program,
          typename Program::Value* results) {
  constexpr LineUse use = Program::reduces ? LineUse::reduce : LineUse::keep_shape;
  const LineLoops loops = LineLoops::of(lines, use, sizeof(*results));
  const LineTile tile(loops, WholeLines::needed);
  if (tile.segments() > 1 || !loops.is_plain) {
    return false;
  }
  const auto launch = [&]<class Reader>(const Reader& reader) {
    if (tile.levels() >= held_levels) {
      device.launch(RowTiles<Reader, Program, true>{reader, tile, program, {results, loops, tile}});
    } else if constexpr (!ReadsPacks<Reader>) {
      device.launch(
          RowTiles<Reader, Program, false>{reader, tile, program, {results, loops, tile}});
    }
  };
  with_plain_reader<indexing, true>(formula, loops, tile, launch);
  return true;
}

}  // namespace lockstep::detail::gpu

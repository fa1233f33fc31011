// Picks the kernel for softmax and its kin on a GPU.
#pragma once

#include "lockstep/kernel/gpu/row_segments.hpp"

namespace lockstep::detail::gpu {

/// Does nothing, and returns false, unless a group can take whole rows and three loops read them.
template <Indexing indexing, class Device, class Formula, class Program>
bool rows(const Device& device, const Formula& formula, const Lines& lines, const Program& program,
          typename Program::Value* results) {
  constexpr LineUse use = Program::reduces ? LineUse::reduce : LineUse::keep_shape;
  const LineLoops loops = LineLoops::of(lines, use, sizeof(*results));
  const LineTile tile(loops, WholeLines::needed);
  if (!loops.is_plain) {
    return false;
  }
  if (tile.segments() > 1) {
    if constexpr (PackedLineReader<Formula>::possible) {
      using Segments = RowSegments<PackedLineReader<Formula>, Program>;
      if (const auto two = PackedLineReader<Formula>::plan_for(loops, tile);
          two && Segments::suits(tile)) {
        device.launch(Segments{{{formula, *two}, tile, program, {results, loops, tile}}});
        return true;
      }
    }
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

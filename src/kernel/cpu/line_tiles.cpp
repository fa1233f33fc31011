#include "kernel/cpu/line_tiles.hpp"

#include "kernel/cpu/bits.hpp"
#include "kernel/cpu/tiling.hpp"

namespace lockstep::detail {
namespace {

Block around(const Shape& shape, int slot) {
  const std::int64_t inner = Shape{slot, shape.extents}.size();
  return {shape.size() / (inner * shape.extents[slot]), shape.extents[slot], inner};
}

}  // namespace

LineTiles::LineTiles(const Lines& lines, void* results, int result_size, Needs needs)
    : reduces_(needs.reduces),
      plan_(plan_for(lines, results, result_size, needs.reduces, along_)),
      tile_(tile_for(result_size, needs)),
      computed_(moving(along_, slot_in_block(needs))),
      reading_(reordered(plan_, computed_)),
      patches_(reordered(plan_.loops, moving(along_, 0)), reordered(tile_, moving(along_, 0))),
      from_visited_(moving(0, along_)),
      tiles_a_task_(divide_up(plan_.loops.extents[along_], tile_.extents[along_])) {}

Plan LineTiles::plan_for(const Lines& lines, void* results, int result_size, bool reduces,
                         int& along) {
  const Shape& shape = lines.shape;
  // Counting the place in the line keeps its loop from merging with others.
  const std::array targets{
      dense_operand(results, result_size,
                    reduced_shape(shape, reduces ? lines.along_slots : 0, true)),
      counting_operand(line_shape(shape, lines.along_slots))};
  Plan plan = make_plan(shape, lines.sources, targets, flip_map(shape, 0));
  const Slots& places = plan.targets[1].address.slopes;
  along = static_cast<int>(std::ranges::find(places, 1) - places.begin());
  if (along == max_rank) {
    // Lines of one element have lost their loop, and get it back as the last.
    along = plan.loops.rank++;
    for (Access& source : plan.sources) {
      source.high[along] = 1;
    }
  }
  plan.targets.pop_back();
  return plan;
}

Shape LineTiles::tile_for(int result_size, const Needs& needs) const {
  const Block whole = around(plan_.loops, along_);
  Shape tile{plan_.loops.rank};
  const bool has_rows = whole.inner >= needs.narrowest_row;
  const std::int64_t step = has_rows ? scan_step_across : scan_step_along;
  tile.extents[along_] = needs.whole_lines || whole.length < 2 * step ? whole.length : step;
  // Rows that are too short to fill packets are taken whole.
  for (int slot = 0; slot < along_; ++slot) {
    const std::int64_t wanted =
        divide_up(2 * needs.narrowest_row, Shape{slot, tile.extents}.size());
    tile.extents[slot] = std::min(plan_.loops.extents[slot], ceil_power_of_two(wanted));
  }
  return grow_tile(plan_, tile,
                   (has_rows && whole.length > step ? 8 : 2) * capacity_for(plan_, result_size));
}

int LineTiles::slot_in_block(const Needs& needs) const {
  const Block block = around(tile_, along_);
  if (block.inner >= needs.narrowest_row) {
    return along_;
  }
  const bool is_long = block.length >= std::min(needs.shortest_line, block.outer * block.inner);
  return is_long ? 0 : tile_.rank - 1;
}

Block LineTiles::block_of(const Shape& computed) const {
  return around(computed,
                static_cast<int>(std::ranges::find(computed_, along_) - computed_.begin()));
}

Patch LineTiles::of_results(Patch patch) const {
  if (reduces_) {
    patch.shape.extents[along_] = 1;
    patch.count = patch.shape.size();
  }
  return patch;
}

}  // namespace lockstep::detail

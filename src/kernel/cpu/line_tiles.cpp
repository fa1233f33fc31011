#include "kernel/cpu/line_tiles.hpp"

#include "kernel/cpu/bits.hpp"
#include "kernel/cpu/patch_reader.hpp"
#include "kernel/cpu/patch_writer.hpp"
#include "kernel/cpu/tiling.hpp"

namespace lockstep::detail {
namespace {

Block around(const Shape& shape, int slot) {
  std::int64_t outer = 1;
  for (int later = slot + 1; later < shape.rank; ++later) {
    outer *= shape.extents[later];
  }
  return {outer, shape.extents[slot], size_below(shape, slot)};
}

int next_long_slot(const Shape& shape, int slot) {
  for (++slot; slot < max_rank - 1 && shape.extents[slot] == 1; ++slot) {
  }
  return std::min(slot, max_rank - 1);
}

}  // namespace

const LineTiles::Needs LineTiles::for_short_reductions{
    .narrowest_row = 2 * most_lanes, .whole_lines = true, .reduces = true};
const LineTiles::Needs LineTiles::for_narrow_sums{
    .narrowest_row = least_lone_row, .whole_lines = true, .reduces = true, .widens = true};

LineTiles::LineTiles(const Lines& lines, void* results, int result_size, Needs needs)
    : needs_(needs),
      plan_(plan_for(lines, results, result_size, needs.reduces, along_)),
      tile_(tile_for(result_size, needs)),
      computed_(moving(along_, slot_in_block(needs))),
      reading_(reordered(plan_, computed_)),
      line_slot_(slot_in_block(needs)),
      outer_slot_(next_long_slot(reordered(tile_, computed_), line_slot_)),
      patches_(reading_.loops, reordered(tile_, computed_), moving(line_slot_, 0)),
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
    // Lines of one element have lost their loop, and get it back.
    const int last = plan.loops.rank++;
    for (Access& source : plan.sources) {
      source.high[last] = 1;
    }
    along = reduces ? last : 0;
    plan = reordered(std::move(plan), moving(last, along));
  }
  plan.targets.pop_back();
  return with_bytes_touched(std::move(plan));
}

Shape LineTiles::tile_for(int result_size, const Needs& needs) const {
  const Block whole = around(plan_.loops, along_);
  Shape tile{plan_.loops.rank};
  const bool has_rows = whole.inner >= needs.narrowest_row;
  const std::int64_t step = has_rows ? scan_step_across : scan_step_along;
  tile.extents[along_] = needs.whole_lines || whole.length < 2 * step ? whole.length : step;
  // Rows that are too short to fill packets are taken whole.
  for (int slot = 0; slot < along_; ++slot) {
    const std::int64_t wanted = divide_up(2 * needs.narrowest_row, size_below(tile, slot));
    tile.extents[slot] = std::min(plan_.loops.extents[slot], ceil_power_of_two(wanted));
  }
  return grow_tile(plan_, tile,
                   (has_rows && whole.length > step && !needs.whole_lines ? 8 : 2) *
                       capacity_for(plan_, needs.widens ? 2 : result_size));
}

int LineTiles::slot_in_block(const Needs& needs) const {
  const Block block = around(tile_, along_);
  if (block.inner >= needs.narrowest_row || !needs.turns) {
    return along_;
  }
  const bool is_long = needs.shortest_line &&
                       block.length >= std::min(*needs.shortest_line, block.outer * block.inner);
  return is_long ? 0 : tile_.rank - 1;
}

Block LineTiles::block_of(const Shape& computed) const { return around(computed, line_slot_); }

Patch LineTiles::of_results(Patch patch) const {
  if (needs_.reduces) {
    patch.shape.extents[line_slot_] = 1;
    patch.count = patch.shape.size();
  }
  return patch;
}

int LineTiles::row_slots() const {
  const Shape tile = reordered(tile_, computed_);
  const Block block = block_of(tile);
  if (!needs_.pitched || block.outer != tile.extents[outer_slot_]) {
    return tile.rank;
  }
  const std::int64_t line = block.length * block.inner;
  return block.inner >= needs_.narrowest_row && block.inner > 1 ? line_slot_
         : line > needs_.narrowest_row                          ? line_slot_ + 1
                                                                : tile.rank;
}

Pitched LineTiles::pitched(const void* first, const Slots* strides, const Patch& patch,
                           int size) const {
  const std::int64_t ahead = strides == nullptr ? 0 : patch.ahead(*strides) * size;
  if (strides == nullptr || dense_slots(*strides, patch.shape) == patch.shape.rank) {
    return dense_block(first, block_of(patch.shape), ahead);
  }
  return {first, (*strides)[line_slot_], (*strides)[outer_slot_], ahead};
}

void LineTiles::run(const Producer& producer, std::int64_t first, std::int64_t end,
                    const std::function<void(const Tile&)>& compute) const {
  const Shape tile = reordered(tile_, computed_);
  const int dense = row_slots();
  PatchReader reader(producer, reading_, tile, nullptr, dense);
  const Shape written = of_results({.shape = tile}).shape;
  const Shape loops = of_results({.shape = reading_.loops}).shape;
  const Access& target = reading_.targets[0];
  const Slots& strides = target.address.slopes;
  // One thread loses more by the extra pass than it gains, but several are short of bandwidth.
  const bool streams = end - first < tasks() && suits_streaming(reading_, loops, written);
  const bool direct = !streams && dense_slots(strides, loops, written) >= dense;
  const auto writer =
      direct ? nullptr
             : std::make_unique<PatchWriter>(target, loops, written,
                                             streams ? &reader.share_errands() : nullptr);
  Patch patch = patches_.at(first * tiles_a_task_, outgrows_cache(reading_));
  for (std::int64_t left = (end - first) * tiles_a_task_; left > 0; --left) {
    const void* const values = reader.read(patch);
    void* const place = direct ? first_of(target, patch) : writer->buffer();
    compute({block_of(patch.shape),
             pitched(values, reader.is_buffer(values) ? nullptr : &reader.strides(), patch,
                     producer.result_size),
             pitched(place, direct ? &strides : nullptr, patch, target.element_size),
             patch.origin[line_slot_]});
    if (!direct) {
      writer->write(needs_.reduces ? of_results(patch) : patch, place);
    }
    patches_.advance(patch);
  }
}

}  // namespace lockstep::detail

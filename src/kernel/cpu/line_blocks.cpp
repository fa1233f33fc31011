#include "kernel/cpu/line_blocks.hpp"

#include "kernel/cpu/bits.hpp"
#include "kernel/cpu/tiling.hpp"
#include "lockstep/device/cpu.hpp"

namespace lockstep::detail {
namespace {

/// Fewer elements are reduced in the time that turning them takes to plan.
constexpr std::int64_t least_turned = 4096;
/// Shorter lines leave so many totals that moving those costs as much as moving the elements.
constexpr std::int64_t shortest_reordered = 6;
/// How many bytes to prefetch ahead in a dense block, and in each of several wide rows.
constexpr std::int64_t block_ahead = 8192;
constexpr std::int64_t row_ahead = 2048;

/// The elements as [outer][length][inner].
struct Order {
  Order(const Lines& lines, bool in_any_order) {
    const Shape& shape = lines.shape;
    const Operand* const source = lines.largest_source();
    const Slots strides =
        source != nullptr && !source->detour ? source->address.slopes : dense_strides(shape);
    const Slots slots = fastest_first(shape, strides);
    const auto is_along = [&](int slot) { return has_slot(lines.along_slots, slot); };
    // Returns the step, which is forward in memory if it may be.
    const auto add = [&](int slot, bool may_flip) {
      const std::int64_t step = may_flip && strides[slot] < 0 ? -1 : 1;
      map.origin[slot] = step < 0 ? shape.extents[slot] - 1 : 0;
      map.prepend(shape.extents[slot], std::int64_t{1} << slot, step);
      return step;
    };
    const std::int64_t length = line_shape(shape, lines.along_slots).size();
    bool is_inner = true;
    std::int64_t kept = 1;
    for (int at = 0; at < shape.rank; ++at) {
      const auto slot = static_cast<int>(slots[at]);
      if (!is_along(slot)) {
        totals.slopes[slot] =
            add(slot, length >= shortest_reordered) * (shape.extents[slot] == 1 ? 0 : kept);
        totals.offset += map.origin[slot] * kept;
        kept *= shape.extents[slot];
        (is_inner ? whole.inner : whole.outer) *= shape.extents[slot];
      } else if (std::exchange(is_inner, false)) {
        for (int place = 0; place < shape.rank; ++place) {
          if (const int along = in_any_order ? static_cast<int>(slots[place]) : place;
              is_along(along)) {
            add(along, in_any_order);
            whole.length *= shape.extents[along];
          }
        }
      }
    }
    keeps_order = totals.slopes == dense_strides(reduced_shape(shape, lines.along_slots, true));
  }

  AxisMap map;
  Block whole{1, 1, 1};
  /// Where each line's total lies among [outer][inner].
  Linear totals;
  bool keeps_order;
};

/// Nothing is written, so a block can be larger than a patch; and more so if it is folded as it
/// lies.
std::int64_t block_capacity(const Producer& producer, const Plan& plan, Block whole) {
  const bool in_place = producer.copies && plan.sources[0].is_dense(plan.loops);
  const std::int64_t patches = in_place && whole.inner == 1 && whole.length >= 128 ? 8
                               : in_place && whole.inner >= 8                      ? 4
                                                                                   : 2;
  return patches * capacity_for(plan, producer.result_size);
}

}  // namespace

bool suits_tiles(const Lines& lines, std::int64_t longest_turned) {
  const Shape line = line_shape(lines.shape, lines.along_slots);
  if (std::ranges::count(line.extents, 1) < max_rank - 1 || lines.shape.size() < least_turned) {
    return false;
  }
  const Order order(lines, false);
  return (line.size() <= longest_turned && order.whole.inner < most_lanes) ||
         (line.size() < shortest_reordered && !order.keeps_order);
}

void reduce_in_memory_order(const Lines& lines, bool in_any_order, void* results, int result_size,
                            int threads,
                            const std::function<void(const Plan&, Block, void*)>& reduce) {
  const Order order(lines, in_any_order);
  Plan plan = make_plan(lines.shape, lines.sources, {}, order.map);
  split_loops(plan);
  const Shape kept = reduced_shape(lines.shape, lines.along_slots, true);
  if (order.keeps_order) {
    reduce(plan, order.whole, results);
    return;
  }
  const auto totals = Cpu::allocate(static_cast<std::size_t>(kept.size() * result_size));
  reduce(plan, order.whole, totals.get());
  const Operand source{.data = totals.get(), .element_size = result_size, .address = order.totals};
  cpu_map(copier(result_size), {&source, 1}, dense_operand(results, result_size, kept), kept,
          threads);
}

LineBlocks::LineBlocks(const Producer& producer, const Plan& plan, Block whole)
    : producer_(producer),
      plan_(plan),
      whole_(whole),
      wide_(zipped_rows * whole.inner > block_capacity(producer, plan, whole)),
      block_(block_for(block_capacity(producer, plan, whole))),
      segments_(divide_up(whole.length, block_.length * blocks_a_segment)),
      strips_(divide_up(whole.inner, block_.inner)),
      ahead_(wide_ ? row_ahead : block_ahead) {}

Block LineBlocks::block_for(std::int64_t capacity) const {
  if (wide_) {
    const std::int64_t strips = divide_up(whole_.inner, capacity);
    return {1, std::min<std::int64_t>(zipped_rows, whole_.length),
            std::min(whole_.inner, round_up(divide_up(whole_.inner, strips), most_lanes))};
  }
  const std::int64_t rows = capacity / whole_.inner;
  if (whole_.length > 2 * rows) {
    return {1, floor_power_of_two(rows), whole_.inner};
  }
  return {std::clamp<std::int64_t>(rows / whole_.length, 1, whole_.outer), whole_.length,
          whole_.inner};
}

LineBlocks::Task LineBlocks::task(std::int64_t index) const {
  const std::int64_t column = index % strips_ * block_.inner;
  const std::int64_t segment = index / strips_ % segments_;
  const std::int64_t outer = index / strips_ / segments_ * block_.outer;
  const std::int64_t start = segment * block_.length * blocks_a_segment;
  return {(outer * whole_.length + start) * whole_.inner + column,
          (outer * segments_ + segment) * whole_.inner + column,
          start,
          {std::min(block_.outer, whole_.outer - outer),
           std::min(block_.length * blocks_a_segment, whole_.length - start),
           std::min(block_.inner, whole_.inner - column)}};
}

LineBlocks::Reader::Reader(const LineBlocks& blocks) : blocks_(blocks) {
  const bool wide = blocks.wide_;
  for (int row = 0; row < (wide ? blocks.block_.length : 1); ++row) {
    readers_[row] = std::make_unique<SequenceReader>(
        blocks.producer_, blocks.plan_, wide ? blocks.block_.inner : blocks.block_.size(), !wide);
  }
}

Block LineBlocks::Reader::read(const Task& task, std::int64_t at,
                               const void* (&rows)[zipped_rows]) {
  const std::int64_t pitch = blocks_.whole_.inner;
  const Block block{task.block.outer, std::min(blocks_.block_.length, task.block.length - at),
                    task.block.inner};
  if (!blocks_.wide_) {
    rows[0] = readers_[0]->read(task.position + at * pitch, block.size());
    ahead_ = readers_[0]->is_in_place() ? blocks_.ahead_ : 0;
    return block;
  }
  for (std::int64_t row = 0; row < block.length; ++row) {
    rows[row] = readers_[row]->read(task.position + (at + row) * pitch, block.inner);
  }
  ahead_ = readers_[0]->is_in_place() ? blocks_.ahead_ : 0;
  return block;
}

}  // namespace lockstep::detail

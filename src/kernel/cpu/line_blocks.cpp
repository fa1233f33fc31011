#include "kernel/cpu/line_blocks.hpp"

#include "kernel/cpu/bits.hpp"
#include "kernel/cpu/tiling.hpp"
#include "lockstep/device/cpu.hpp"

namespace lockstep::detail {
namespace {

/// The elements as [outer][length][inner].
struct Order {
  explicit Order(const Lines& lines) {
    const Shape& shape = lines.shape;
    const Operand* const source = lines.largest_source();
    const Slots slots =
        fastest_first(shape, source != nullptr && !source->detour ? source->address.slopes
                                                                  : dense_strides(shape));
    const auto is_along = [&](int slot) { return has_slot(lines.along_slots, slot); };
    bool is_inner = true;
    std::int64_t kept = 1;
    for (const std::int64_t wide_slot :
         std::span(slots.data(), static_cast<std::size_t>(shape.rank))) {
      const auto slot = static_cast<int>(wide_slot);
      if (!is_along(slot)) {
        map.prepend(shape.extents[slot], std::int64_t{1} << slot);
        kept_strides[slot] = shape.extents[slot] == 1 ? 0 : kept;
        kept *= shape.extents[slot];
        (is_inner ? whole.inner : whole.outer) *= shape.extents[slot];
      } else if (std::exchange(is_inner, false)) {
        for (int along = 0; along < shape.rank; ++along) {
          if (is_along(along)) {
            map.prepend(shape.extents[along], std::int64_t{1} << along);
            whole.length *= shape.extents[along];
          }
        }
      }
    }
  }

  AxisMap map;
  Block whole{1, 1, 1};
  /// Where each line's total lies among [outer][inner].
  Slots kept_strides{};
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

Producer copier(int element_size) {
  static constexpr Load<std::uint8_t> any_size;
  Producer copy = make_producer(any_size);
  copy.result_size = element_size;
  return copy;
}

void reduce_in_memory_order(const Lines& lines, void* results, int result_size, int threads,
                            const std::function<void(const Plan&, Block, void*)>& reduce) {
  const Order order(lines);
  Plan plan = make_plan(lines.shape, lines.sources, {}, order.map);
  split_loops(plan);
  const Shape kept = reduced_shape(lines.shape, lines.along_slots, true);
  if (order.kept_strides == dense_strides(kept)) {
    reduce(plan, order.whole, results);
    return;
  }
  const auto totals = Cpu::allocate(static_cast<std::size_t>(kept.size() * result_size));
  reduce(plan, order.whole, totals.get());
  const Operand source{
      .data = totals.get(), .element_size = result_size, .address = {0, order.kept_strides}};
  cpu_map(copier(result_size), {&source, 1}, dense_operand(results, result_size, kept), kept,
          threads);
}

LineBlocks::LineBlocks(const Producer& producer, const Plan& plan, Block whole)
    : producer_(producer),
      plan_(plan),
      whole_(whole),
      wide_(4 * whole.inner > block_capacity(producer, plan, whole)),
      block_(block_for(block_capacity(producer, plan, whole))),
      segments_(divide_up(whole.length, block_.length * blocks_a_segment)),
      strips_(divide_up(whole.inner, block_.inner)) {}

Block LineBlocks::block_for(std::int64_t capacity) const {
  if (wide_) {
    const std::int64_t strips = divide_up(whole_.inner, capacity);
    return {1, std::min<std::int64_t>(4, whole_.length),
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

Block LineBlocks::Reader::read(const Task& task, std::int64_t at, const void* (&rows)[4]) {
  const std::int64_t pitch = blocks_.whole_.inner;
  const Block block{task.block.outer, std::min(blocks_.block_.length, task.block.length - at),
                    task.block.inner};
  if (!blocks_.wide_) {
    rows[0] = readers_[0]->read(task.position + at * pitch, block.size());
    return block;
  }
  for (std::int64_t row = 0; row < block.length; ++row) {
    rows[row] = readers_[row]->read(task.position + (at + row) * pitch, block.inner);
  }
  return block;
}

}  // namespace lockstep::detail

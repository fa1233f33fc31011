#include "kernel/cpu/line_order.hpp"

#include "kernel/cpu/bits.hpp"
#include "kernel/cpu/cache_use.hpp"
#include "kernel/cpu/copier.hpp"
#include "lockstep/device/cpu.hpp"
#include "lockstep/plan/slot_order.hpp"

namespace lockstep::detail {
namespace {

/// Fewer elements are reduced in the time that turning them takes to plan.
constexpr std::int64_t least_turned = 4096;
/// Shorter lines leave so many totals that moving those costs as much as moving the elements.
constexpr std::int64_t shortest_reordered = 4;
/// In bytes: a row that memory serves well by itself.
constexpr std::int64_t long_row = 1024;

}  // namespace

LineOrder::LineOrder(const Lines& lines, bool in_any_order) : lines_(lines) {
  const Shape& shape = lines.shape;
  const Operand* const source = lines.largest_source();
  strides_ = source != nullptr && !source->detour ? source->address.slopes : dense_strides(shape);
  Slots slots = fastest_first(shape, strides_);
  // A window and the axis that it slides along have one stride, and the longer makes better rows.
  for (int at = 0; at + 1 < shape.rank; ++at) {
    const auto slot = static_cast<int>(slots[at]);
    const auto next = static_cast<int>(slots[at + 1]);
    if (strides_[slot] != 0 && strides_[slot] == strides_[next] &&
        shape.extents[slot] < shape.extents[next]) {
      std::swap(slots[at], slots[at + 1]);
    }
  }
  const std::int64_t length = line_shape(shape, lines.along_slots).size();
  // A row ends at a gap if it is long enough by then. A few rows are read side by side.
  const std::int64_t long_enough = (length <= zipped_rows ? cache_line : long_row) /
                                   (source != nullptr ? source->element_size : 1);
  step_ = std::abs(strides_[static_cast<int>(slots[0])]);
  bool is_inner = true;
  std::int64_t kept = 1;
  for (int at = 0; at < shape.rank; ++at) {
    const auto slot = static_cast<int>(slots[at]);
    const std::int64_t extent = shape.extents[slot];
    const bool is_along = has_slot(lines.along_slots, slot);
    const bool ends_row = whole_.inner >= long_enough && extent != 1 &&
                          std::abs(strides_[slot]) != whole_.inner * step_;
    if ((is_along || ends_row) && std::exchange(is_inner, false)) {
      add_lines(slots, in_any_order);
    }
    if (!is_along) {
      totals_.slopes[slot] = add(slot, length >= shortest_reordered) * (extent == 1 ? 0 : kept);
      totals_.offset += map_.origin[slot] * kept;
      kept *= extent;
      (is_inner ? whole_.inner : whole_.outer) *= extent;
    }
  }
  keeps_order_ = totals_.slopes == dense_strides(reduced_shape(shape, lines.along_slots, true));
}

std::int64_t LineOrder::add(int slot, bool may_flip) {
  const std::int64_t extent = lines_.shape.extents[slot];
  const std::int64_t step = may_flip && strides_[slot] < 0 ? -1 : 1;
  map_.origin[slot] = step < 0 ? extent - 1 : 0;
  map_.prepend(extent, std::int64_t{1} << slot, step);
  return step;
}

void LineOrder::add_lines(const Slots& slots, bool in_any_order) {
  for (int at = 0; at < lines_.shape.rank; ++at) {
    if (const int slot = in_any_order ? static_cast<int>(slots[at]) : at;
        has_slot(lines_.along_slots, slot)) {
      add(slot, in_any_order);
      whole_.length *= lines_.shape.extents[slot];
    }
  }
}

bool LineOrder::suits_tiles(std::int64_t longest_turned) const {
  return whole_.size() >= least_turned &&
         std::ranges::count(line_shape(lines_.shape, lines_.along_slots).extents, 1) >=
             max_rank - 1 &&
         ((whole_.length <= longest_turned && whole_.inner < most_lanes) ||
          (whole_.length < shortest_reordered && !keeps_order_));
}

void LineOrder::run(void* results, int result_size, int threads,
                    const std::function<void(const Plan&, Block, void*)>& reduce) const {
  Plan plan = make_plan(lines_.shape, lines_.sources, {}, map_);
  split_loops(plan);
  plan = with_bytes_touched(std::move(plan));
  if (keeps_order_) {
    reduce(plan, whole_, results);
    return;
  }
  const Shape kept = reduced_shape(lines_.shape, lines_.along_slots, true);
  const auto totals = Cpu::allocate(static_cast<std::size_t>(kept.size() * result_size));
  reduce(plan, whole_, totals.get());
  const Operand source{.data = totals.get(), .element_size = result_size, .address = totals_};
  cpu_map(copier(result_size), {&source, 1}, dense_operand(results, result_size, kept), kept,
          threads);
}

}  // namespace lockstep::detail

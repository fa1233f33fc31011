#include "kernel/gpu/traffic.hpp"
#include "lockstep/kernel/gpu/reduce_windows.hpp"

namespace lockstep::detail::gpu {

std::optional<Windows> Windows::of(const Lines& lines, void* results, int result_size) {
  const Shape& shape = lines.shape;
  const SlotOrder along = in_slot_order(lines.along_slots, shape);
  const SlotOrder others = in_slot_order(~lines.along_slots, shape);
  const Operand* const source = lines.largest_source();
  if (along.size > 1 << window_levels || others.count == 0 || source == nullptr ||
      byte_strides(*source)[others.slots[0]] > sector) {
    return std::nullopt;
  }
  AxisMap order;
  for (const SlotOrder* group : {&others, &along}) {
    for (const int slot : *group) {
      order.prepend(shape.extents[slot], std::int64_t{1} << slot);
    }
  }
  const Operand target =
      dense_operand(results, result_size, reduced_shape(shape, lines.along_slots, true));
  Windows windows{make_plan(shape, lines.sources, {&target, 1}, order), {}, {}};
  const Plan& plan = windows.plan;
  windows.line = plan.loops;
  for (int& slot = windows.kept.rank;
       slot < plan.loops.rank && plan.targets[0].address.slopes[slot] != 0; ++slot) {
    windows.kept.extents[slot] = std::exchange(windows.line.extents[slot], 1);
  }
  return plan.fits_32_bits ? std::optional(std::move(windows)) : std::nullopt;
}

}  // namespace lockstep::detail::gpu

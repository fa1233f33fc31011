#include "kernel/cpu/line_layout.hpp"

namespace lockstep::detail {

Stretch::Stretch(const Shape& loops, std::int64_t unit) {
  for (; slot < loops.rank - 1 && unit % loops.extents[slot] == 0; ++slot) {
    unit /= loops.extents[slot];
  }
  if (loops.extents[slot] % unit == 0) {
    steps = loops.extents[slot] / unit;
    pace = unit;
  }
}

std::optional<LineLayout> LineLayout::of(const Producer& producer, const Plan& plan, Block whole) {
  if (!producer.copies || plan.remaps() || plan.sources[0].counts || plan.sources[0].boxed) {
    return std::nullopt;
  }
  const auto stride_of = [&](const Stretch& stretch) {
    return stretch.pace * plan.sources[0].address.slopes[stretch.slot];
  };
  const Stretch row(plan.loops, 1);
  const Stretch line(plan.loops, whole.inner);
  const Stretch outer(plan.loops, whole.inner * whole.length);
  if (row.steps % whole.inner != 0 || (whole.inner > 1 && stride_of(row) != 1) ||
      line.steps % whole.length != 0) {
    return std::nullopt;
  }
  LineLayout layout(plan);
  layout.pitch = whole.length == 1 ? whole.inner : stride_of(line);
  layout.outer_pitch = whole.outer == 1 ? whole.length * layout.pitch : stride_of(outer);
  layout.outer_run = outer.steps;
  const Stretch runs(plan.loops, whole.inner * whole.length * outer.steps);
  layout.run_pitch = stride_of(runs);
  layout.runs = runs.steps;
  return layout;
}

const std::byte* LineLayout::at(std::int64_t position) const {
  const Access& source = plan_->sources[0];
  const Shape& loops = plan_->loops;
  std::int64_t offset = source.address.offset;
  for (int slot = 0; slot < loops.rank - 1; ++slot) {
    offset += position % loops.extents[slot] * source.address.slopes[slot];
    position /= loops.extents[slot];
  }
  offset += position * source.address.slopes[loops.rank - 1];
  return static_cast<const std::byte*>(source.data) + offset * source.element_size;
}

}  // namespace lockstep::detail

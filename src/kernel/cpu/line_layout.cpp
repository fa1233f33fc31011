#include "kernel/cpu/line_layout.hpp"

#include "kernel/cpu/bits.hpp"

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

std::optional<LineLayout> LineLayout::of(const Access& source, const Shape& loops, Block whole) {
  if (!source.terms.empty() || source.counts || source.boxed) {
    return std::nullopt;
  }
  const auto stride_of = [&](const Stretch& stretch) {
    return stretch.pace * source.address.slopes[stretch.slot];
  };
  const Stretch row(loops, 1);
  const Stretch line(loops, whole.inner);
  const Stretch outer(loops, whole.inner * whole.length);
  LineLayout layout(source, loops);
  layout.has_dense_rows = whole.inner == 1 || stride_of(row) == 1;
  layout.has_one_pitch = line.steps % whole.length == 0;
  if (row.steps % whole.inner != 0 || !(layout.has_dense_rows || stride_of(row) == 0) ||
      (!layout.has_one_pitch && outer.pace == 0)) {
    return std::nullopt;
  }
  layout.pitch = whole.length == 1 ? whole.inner : stride_of(line);
  layout.outer_pitch = whole.outer == 1 ? whole.length * layout.pitch : stride_of(outer);
  layout.outer_run = outer.steps;
  const Stretch runs(loops, whole.inner * whole.length * outer.steps);
  layout.run_pitch = stride_of(runs);
  layout.runs = runs.steps;
  return layout;
}

const std::byte* LineLayout::at(std::int64_t position) const {
  const Access& source = *source_;
  const Shape& loops = *loops_;
  std::int64_t offset = source.address.offset;
  for (int slot = 0; slot < loops.rank - 1; ++slot) {
    offset += position % loops.extents[slot] * source.address.slopes[slot];
    position /= loops.extents[slot];
  }
  offset += position * source.address.slopes[loops.rank - 1];
  return static_cast<const std::byte*>(source.data) + offset * source.element_size;
}

std::int64_t LineLayout::distance_ahead(Block whole) const {
  const std::int64_t size = source_->element_size;
  const auto steps_over = [&](std::int64_t step, std::int64_t filled) {
    return divide_up(block_ahead, std::min(std::abs(step) * size + 1, filled * size + cache_line));
  };
  if (const std::int64_t run = outer_run * whole.length * whole.inner * size;
      runs > 1 && run < 4 * block_ahead) {
    return run_pitch * size * divide_up(block_ahead, run);
  }
  const std::int64_t rows = round_up(steps_over(pitch, whole.inner), zipped_rows);
  if (rows < whole.length) {
    return rows * pitch * size;
  }
  const std::int64_t filled = whole.length * std::min(std::abs(pitch), whole.inner + 16);
  return steps_over(outer_pitch, filled) * outer_pitch * size;
}

}  // namespace lockstep::detail

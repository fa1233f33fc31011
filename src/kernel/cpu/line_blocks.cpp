#include "kernel/cpu/line_blocks.hpp"

#include "kernel/cpu/bits.hpp"
#include "kernel/cpu/leaves.hpp"
#include "kernel/cpu/threads.hpp"
#include "kernel/cpu/tiling.hpp"

namespace lockstep::detail {
namespace {

/// In elements: a block that repays its calls, and a job that still has many of the largest.
constexpr std::int64_t least_block = 1024;
constexpr std::int64_t large_job = 1 << 22;
/// How much larger a block is if only its shortened portions are kept.
constexpr std::int64_t growth_with_portions = 8;
/// In bytes: rows that lie closer are better copied together than loaded one by one.
constexpr std::int64_t close_rows = 24;
/// In bytes: how far to prefetch in wide rows, unless the hardware is left to it, and in a block.
constexpr std::int64_t row_ahead = 2048;
constexpr std::int64_t block_ahead = 12 << 10;

}  // namespace

LineBlocks::LineBlocks(const Producer& producer, const Plan& plan, Block whole, Needs needs)
    : producer_(producer),
      plan_(plan),
      whole_(whole),
      takes_any_(needs.takes_any),
      total_size_(needs.total_size),
      layout_(layout_for()),
      wide_(zipped_rows * whole.inner > capacity()),
      block_(block_for(capacity() * (has_portions() ? growth_with_portions : 1))),
      portion_(has_portions() ? block_for(portion_capacity()) : block_),
      segment_(block_.length * blocks_a_segment(needs.threads)),
      segments_(divide_up(whole.length, segment_)),
      strips_(divide_up(whole.inner, block_.inner)),
      ahead_(distance_ahead()) {
  const std::int64_t line = whole.length * whole.inner;
  const std::int64_t run = Stretch(plan.loops, line).steps;
  if (layout_ && takes_any_ && 2 * run <= block_.outer) {
    lines_a_run_ = run;
    block_.outer = block_.outer / run * run;
    sheet_ = run * layout_->runs;
  } else {
    sheet_ = layout_ || run * line >= least_block ? run : whole.outer;
    lines_a_run_ = block_.outer = std::min(block_.outer, sheet_);
  }
  blocks_a_sheet_ = divide_up(sheet_, block_.outer);
}

std::optional<LineLayout> LineBlocks::layout_for() const {
  const auto layout = LineLayout::of(producer_, plan_, whole_);
  if (!layout) {
    return layout;
  }
  const std::int64_t lines = layout->outer_run * (takes_any_ ? layout->runs : 1);
  if (lines != whole_.outer && lines * whole_.length * whole_.inner < least_block) {
    return std::nullopt;
  }
  if (const std::int64_t line = whole_.length * whole_.inner;
      widens() && line < most_lanes && layout->outer_pitch != line) {
    return std::nullopt;
  }
  if (!takes_any_) {
    return layout->pitch == whole_.inner || whole_.inner >= least_lone_row ? layout : std::nullopt;
  }
  // Rows that no register holds together take a load each. A copy takes fewer if they lie close.
  const int size = producer_.result_size;
  const std::int64_t apart = std::min(
      std::abs(layout->pitch), whole_.outer > 1 ? std::abs(layout->outer_pitch) : cache_line);
  const bool is_close = apart * size < close_rows || whole_.inner == 1;
  const Pitched values{nullptr, layout->pitch, layout->outer_pitch};
  return !is_close || rows_in_leaf(whole_, values, size) != 0 ? layout : std::nullopt;
}

/// Nothing is written, so a block can be larger than a patch; and more so if it is folded as it
/// lies.
std::int64_t LineBlocks::capacity() const {
  std::int64_t patches = 2;
  if (layout_ && whole_.inner >= 8) {
    patches = 4;
  } else if (layout_ &&
             (takes_any_ ? whole_.length > 4 : whole_.inner == 1 && whole_.length >= 128)) {
    patches = takes_any_ && whole_.length >= 128 && whole_.size() >= large_job ? 32 : 8;
  }
  // A block may hold twice as much, and its sum of 16-bit integers must fit 32 bits.
  patches = widens() && producer_.result_size == 2 ? std::min<std::int64_t>(patches, 4) : patches;
  return patches * capacity_for(plan_, producer_.result_size);
}

/// Memory is idle while a portion is folded, unless what was prefetched for it is still on its way.
std::int64_t LineBlocks::portion_capacity() const {
  const int halvings = distinct_sources(plan_) > 1 && outgrows_cache(plan_) ? 1 : 0;
  return std::max(capacity_for(plan_, producer_.result_size) >> halvings,
                  zipped_rows * whole_.inner);
}

/// Several threads need a few tasks each, to end at about the same time.
std::int64_t LineBlocks::blocks_a_segment(int threads) const {
  const std::int64_t most =
      wide_ || block_.size() <= large_job / 256 ? most_blocks : most_blocks / 4;
  const int team = team_for(whole_.size(), threads);
  return team == 1 ? most
                   : std::clamp<std::int64_t>(
                         floor_power_of_two(whole_.size() / (4 * block_.size() * team)),
                         wide_ ? 4 : 1, most);
}

std::int64_t LineBlocks::distance_ahead() const {
  const std::int64_t size = producer_.result_size;
  if (wide_ || !layout_) {
    return !wide_ ? block_ahead : takes_any_ && whole_.length >= zipped_rows ? 0 : row_ahead;
  }
  const auto steps_over = [&](std::int64_t pitch, std::int64_t filled) {
    return divide_up(block_ahead, std::min(std::abs(pitch) * size + 1, filled * size + cache_line));
  };
  if (const std::int64_t run = layout_->outer_run * whole_.length * whole_.inner * size;
      layout_->runs > 1 && run < 4 * block_ahead) {
    return layout_->run_pitch * size * divide_up(block_ahead, run);
  }
  const std::int64_t rows = round_up(steps_over(layout_->pitch, whole_.inner), zipped_rows);
  if (rows < whole_.length) {
    return rows * layout_->pitch * size;
  }
  const std::int64_t filled = whole_.length * std::min(std::abs(layout_->pitch), whole_.inner + 16);
  return steps_over(layout_->outer_pitch, filled) * layout_->outer_pitch * size;
}

Block LineBlocks::block_for(std::int64_t capacity) const {
  if (wide_) {
    const std::int64_t strips =
        divide_up(whole_.inner, capacity * producer_.result_size / total_size_);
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
  const std::int64_t blocks = index / strips_ / segments_;
  const std::int64_t in_sheet = blocks % blocks_a_sheet_ * block_.outer;
  const std::int64_t outer = blocks / blocks_a_sheet_ * sheet_ + in_sheet;
  const std::int64_t start = segment * segment_;
  return {(outer * whole_.length + start) * whole_.inner + column,
          (outer * segments_ + segment) * whole_.inner + column,
          start,
          {std::min(block_.outer, sheet_ - in_sheet), std::min(segment_, whole_.length - start),
           std::min(block_.inner, whole_.inner - column)}};
}

LineBlocks::Reader::Reader(const LineBlocks& blocks)
    : blocks_(blocks),
      shortened_(1, blocks.has_portions() && blocks.portion_.size() < blocks.block_.size()
                        ? (blocks.block_.size() + most_lanes) * blocks.producer_.result_size / 8 + 1
                        : 0) {
  const bool wide = blocks.wide_;
  for (int row = 0; !blocks.layout_ && row < (wide ? blocks.block_.length : 1); ++row) {
    readers_[row] = std::make_unique<SequenceReader>(
        blocks.producer_, blocks.plan_, wide ? blocks.block_.inner : blocks.portion_.size(),
        wide ? blocks.whole_.inner : 0);
  }
}

Block LineBlocks::Reader::block_at(const Task& task, std::int64_t at) const {
  return {task.block.outer, std::min(blocks_.block_.length, task.block.length - at),
          task.block.inner};
}

PlacedBlock LineBlocks::Reader::read(const Task& task, std::int64_t at, const BlockFolder& folder) {
  const Block block = block_at(task, at);
  const Block portion = blocks_.portion_;
  if (!blocks_.has_portions() || block.size() <= portion.size()) {
    return read(task, at);
  }
  const std::int64_t size = blocks_.producer_.result_size;
  auto* next = static_cast<std::byte*>(shortened_[0]);
  std::int64_t position = task.position + at * block.inner;
  std::int64_t length = 0;
  PlacedBlock part{portion, {}};
  for (std::int64_t line = 0; line < block.outer; line += portion.outer) {
    length = 0;
    for (std::int64_t row = 0; row < block.length; row += portion.length) {
      part.block.outer = std::min(portion.outer, block.outer - line);
      part.block.length = std::min(portion.length, block.length - row);
      const std::int64_t count = part.block.size();
      part.values = dense_block(readers_[0]->read(position, count), part.block);
      part.values.ahead = readers_[0]->is_in_place() ? blocks_.ahead_ : 0;
      const std::int64_t left = folder.shorten(next, part);
      next += part.block.outer * left * block.inner * size;
      position += count;
      length += left;
    }
  }
  const Block rest{block.outer, length, block.inner};
  return {rest, dense_block(shortened_[0], rest)};
}

PlacedBlock LineBlocks::Reader::read(const Task& task, std::int64_t at) {
  const std::int64_t pitch = blocks_.whole_.inner;
  const std::int64_t position = task.position + at * pitch;
  const Block block = block_at(task, at);
  const std::int64_t rows = blocks_.wide_ ? block.length : 1;
  PlacedBlock found{block, {}};
  if (const auto& layout = blocks_.layout_) {
    const std::byte* const first = layout->at(position);
    found.values = {first, layout->pitch, layout->outer_pitch, blocks_.ahead_};
    if (block.outer > blocks_.lines_a_run_) {
      found.block.outer = blocks_.lines_a_run_;
      found.runs = block.outer / blocks_.lines_a_run_;
      found.run_pitch = layout->run_pitch;
    }
    for (std::int64_t row = 0; row < rows; ++row) {
      found.rows[row] = first + row * layout->pitch * blocks_.producer_.result_size;
    }
    return found;
  }
  for (std::int64_t row = 0; row < rows; ++row) {
    found.rows[row] =
        readers_[row]->read(position + row * pitch, blocks_.wide_ ? block.inner : block.size());
  }
  found.values = dense_block(found.rows[0], block, readers_[0]->is_in_place() ? blocks_.ahead_ : 0);
  return found;
}

}  // namespace lockstep::detail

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

}  // namespace

LineBlocks::LineBlocks(const Producer& producer, const Plan& plan, Block whole, Needs needs)
    : producer_(producer),
      plan_(plan),
      whole_(whole),
      takes_any_(needs.takes_any),
      total_size_(needs.total_size),
      longest_line_(needs.longest_line),
      layout_(layout_for()),
      summer_(FormulaSummer::of(producer, plan, whole)),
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
    sheet_ = is_in_place() || run * line >= least_block ? run : whole.outer;
    lines_a_run_ = block_.outer = std::min(block_.outer, sheet_);
  }
  blocks_a_sheet_ = divide_up(sheet_, block_.outer);
}

std::optional<LineLayout> LineBlocks::layout_for() const {
  const auto layout =
      producer_.copies ? LineLayout::of(plan_.sources[0], plan_.loops, whole_) : std::nullopt;
  if (!layout || !layout->has_dense_rows || !layout->has_one_pitch) {
    return std::nullopt;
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
  if (is_in_place() && whole_.inner >= 8) {
    patches = 4;
  } else if (is_in_place() &&
             (takes_any_ ? whole_.length > 4 : whole_.inner == 1 && whole_.length >= 128)) {
    patches = takes_any_ && whole_.length >= 128 && whole_.size() >= large_job ? 32 : 8;
  }
  // A block may hold twice as much.
  return std::min(patches * capacity_for(plan_, producer_.result_size), longest_line_ / 2);
}

/// Memory is idle while a portion is folded, unless what was prefetched for it is still on its way.
std::int64_t LineBlocks::portion_capacity() const {
  const int halvings = distinct_sources(plan_) > 1 && outgrows_cache(plan_) ? 1 : 0;
  return std::max(capacity_for(plan_, producer_.result_size) >> halvings,
                  zipped_rows * whole_.inner);
}

/// Several threads need a few tasks each, to end at about the same time.
std::int64_t LineBlocks::blocks_a_segment(int threads) const {
  std::int64_t most = wide_ || block_.size() <= large_job / 256 ? most_blocks : most_blocks / 4;
  if (whole_.inner >= least_lone_row) {
    most = std::min(most, floor_power_of_two(longest_line_ / block_.length));
  }
  const int team = team_for(whole_.size(), threads);
  return team == 1 ? most
                   : std::clamp<std::int64_t>(
                         floor_power_of_two(whole_.size() / (4 * block_.size() * team)),
                         wide_ ? 4 : 1, most);
}

std::int64_t LineBlocks::distance_ahead() const {
  if (wide_) {
    // Whole trees of rows are left to the hardware.
    return takes_any_ && whole_.length >= zipped_rows ? 0 : row_ahead;
  }
  return layout_ ? layout_->distance_ahead(whole_) : block_ahead;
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

std::int64_t LineBlocks::shortened_size() const {
  if (summer_) {
    return is_summed_at_once() ? 0 : FormulaSummer::shortened(block_).size();
  }
  return has_portions() && portion_.size() < block_.size()
             ? (block_.size() + most_lanes) * producer_.result_size / 8 + 1
             : 0;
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
    : blocks_(blocks), shortened_(1, blocks.shortened_size()) {
  const bool wide = blocks.wide_;
  for (int row = 0; !blocks.is_in_place() && row < (wide ? blocks.block_.length : 1); ++row) {
    readers_[row] = std::make_unique<SequenceReader>(
        blocks.producer_, blocks.plan_, wide ? blocks.block_.inner : blocks.portion_.size(),
        wide ? std::optional(blocks.whole_.inner) : std::nullopt);
  }
}

Block LineBlocks::Reader::block_at(const Task& task, std::int64_t at) const {
  return {task.block.outer, std::min(blocks_.block_.length, task.block.length - at),
          task.block.inner};
}

void LineBlocks::Reader::sum(void* results, const Task& task, std::int64_t at) const {
  blocks_.summer_->shorten(results, task.position + at * blocks_.whole_.inner, task.start + at,
                           block_at(task, at), blocks_.wide_);
}

PlacedBlock LineBlocks::Reader::read(const Task& task, std::int64_t at, const BlockFolder& folder) {
  const Block block = block_at(task, at);
  if (blocks_.summer_) {
    sum(shortened_[0], task, at);
    const Block rest = FormulaSummer::shortened(block);
    return {rest, dense_block(shortened_[0], rest)};
  }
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

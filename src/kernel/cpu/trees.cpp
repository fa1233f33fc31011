#include "kernel/cpu/trees.hpp"

#include <cstring>

#include "kernel/cpu/leaves.hpp"

namespace lockstep::detail {

BlockFolder::BlockFolder(const ReduceLoops& loops, int element_size, Block largest)
    : loops_(loops),
      element_size_(element_size),
      // The first step leaves less than a block, and a register for each line.
      buffers_(2, largest.size() * element_size / 8 + (largest.outer + 2) * cache_line / 8) {}

void BlockFolder::zip(void* results, const void* values, Block block, std::int64_t ahead) const {
  const std::int64_t pitch = block.inner * element_size_;
  const void* rows[zipped_rows];
  for (int row = 0; row < zipped_rows; ++row) {
    rows[row] = static_cast<const std::byte*>(values) + (row < block.length ? row * pitch : 0);
  }
  loops_.zip(loops_.monoid, results, rows, &block,
             ahead == 0 ? 0 : std::max(ahead, zipped_rows * pitch));
}

std::int64_t BlockFolder::fold_narrow(void* results, const void* values, Block block,
                                      std::int64_t ahead) const {
  const auto [outer, length, inner] = block;
  const std::int64_t rows = narrow_rows_;
  const bool is_power = std::has_single_bit(static_cast<std::uint64_t>(length));
  const bool is_short = length < rows && !is_power && outer > 1;
  // Lines fold as one if they need no padding now, and little later.
  const bool as_one = is_short || is_power || (length % 8 == 0 && length >= 32 * rows);
  const int levels = length > (as_one ? 4 : 4 * rows) ? 3 : 1;
  const Block leaf =
      is_short ? Block{rows / ceil_power_of_two(length), length, inner} : Block{1, rows, inner};
  const std::int64_t elements = as_one ? block.size() : length * inner;
  const Folding job{as_one ? 1 : outer, elements, divide_up(elements, leaf.size() << levels),
                    &fold_leaves(leaf, levels, element_size_), ahead};
  (levels == 3 ? loops_.fold_8 : loops_.fold_2)(loops_.monoid, results, values, &job);
  return as_one ? ((length - 1) >> levels) + 1 : job.trees * rows;
}

void BlockFolder::fold(void* totals, const void* values, Block block, std::int64_t ahead) {
  if (block.length == 1) {
    // Even a lone element passes through a loop, to come out canonical.
    zip(totals, values, {1, 1, block.size()}, ahead);
    return;
  }
  if (block.inner != inner_) {
    inner_ = block.inner;
    narrow_rows_ =
        is_narrow(inner_, element_size_) ? floor_power_of_two(lanes_of(element_size_) / inner_) : 0;
  }
  if (loops_.squeeze != nullptr) {
    const std::int64_t rows = ceil_power_of_two(divide_up(cache_line, block.inner * element_size_));
    if (block.length > rows) {
      // Wide rows are read a column at a time.
      const Squeezing job{block.outer, block.length * block.inner, rows * block.inner,
                          ahead == 0 ? 0 : std::max(ahead, block.size() * element_size_)};
      loops_.squeeze(buffers_[1], values, &job);
      values = buffers_[1];
      block.length = rows;
      ahead = 0;
    }
  }
  for (int level = 0; block.length > 1; ++level, ahead = 0) {
    void* const results =
        narrow_rows_ == 0 && block.length <= zipped_rows ? totals : buffers_[level % 2];
    if (narrow_rows_ == 0) {
      zip(results, values, block, ahead);
      block.length = divide_up(block.length, zipped_rows);
    } else {
      block.length = fold_narrow(results, values, block, ahead);
    }
    values = results;
  }
  if (values != totals) {
    std::memcpy(totals, values, static_cast<std::size_t>(block.size() * element_size_));
  }
}

RowStack::RowStack(const ReduceLoops& loops, std::int64_t widest, std::int64_t most_rows)
    : loops_(loops),
      levels_(
          3 * static_cast<int>(std::bit_width(static_cast<std::uint64_t>(most_rows)) + 1) / 2 + 1,
          widest) {}

void RowStack::merge(void* results, int count, std::int64_t width) {
  depth_ -= count;
  const void* rows[4];
  for (int row = 0; row < 4; ++row) {
    rows[row] = levels_[depth_ + std::min(row, count - 1)];
  }
  const Block block{1, count, width};
  loops_.zip(loops_.monoid, results != nullptr ? results : next(), rows, &block, 0);
  ++depth_;
}

/// The stack counts in base 4: it holds as many rows of each level as that digit.
void RowStack::push(std::int64_t width) {
  ++depth_;
  for (std::uint64_t rows = ++rows_; rows % 4 == 0; rows /= 4) {
    merge(nullptr, 4, width);
  }
}

void RowStack::totals(void* results, std::int64_t width) {
  // What the lower digits came to is the last row of the next one.
  int carried = 0;
  for (; rows_ != 0; rows_ /= 4) {
    const int count = static_cast<int>(rows_ % 4) + carried;
    if (count > 1 || rows_ < 4) {
      merge(rows_ < 4 ? results : nullptr, count, width);
    }
    carried = std::min(count, 1);
  }
  depth_ = 0;
}

}  // namespace lockstep::detail

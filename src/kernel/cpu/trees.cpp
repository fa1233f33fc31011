#include "kernel/cpu/trees.hpp"

#include "kernel/cpu/bits.hpp"
#include "lockstep/packet/memory.hpp"

namespace lockstep::detail {
namespace {

/// Narrower rows, and shorter lines, leave too much of each packet empty.
constexpr std::int64_t narrowest_row = 6;
constexpr std::int64_t shortest_line = 96;
constexpr std::int64_t least_regrouped = 8192;

}  // namespace

BlockFolder::BlockFolder(const ReduceLoops& loops, int element_size, std::int64_t capacity,
                         std::int64_t uses)
    : loops_(loops),
      element_size_(element_size),
      regroups_(uses >= least_regrouped),
      buffers_(3, divide_up(2 * capacity * element_size, 8)),
      regrouper_(element_size, loops.identity, uses) {}

const void* BlockFolder::regroup(const void* values, Block& block, std::int64_t unit,
                                 bool runs_on) {
  const std::int64_t padded = round_up(block.length, unit);
  auto layout = Regrouper::Layout::of({padded, block.inner, block.outer},
                                      {block.inner, 1, block.length * block.inner});
  layout.present = block.length;
  regrouper_.copy(buffers_[2], values, layout, runs_on);
  block = {block.outer * block.inner, padded, 1};
  return buffers_[2];
}

void BlockFolder::zip(void* results, const void* values, Block block, bool runs_on) const {
  const std::int64_t pitch = block.inner * element_size_;
  const void* rows[4];
  for (int row = 0; row < 4; ++row) {
    rows[row] = static_cast<const std::byte*>(values) + (row < block.length ? row * pitch : 0);
  }
  loops_.zip_4(loops_.monoid, results, rows, block, runs_on ? std::max(read_ahead, 4 * pitch) : 0);
}

void BlockFolder::fold(void* totals, const void* values, Block block) {
  bool runs_on = progress_.runs_on(values);
  if (block.length == 1) {
    // Even a lone element passes through a loop, to come out canonical.
    zip(totals, values, {1, 1, block.size()}, runs_on);
  }
  for (int level = 0; block.length > 1; ++level) {
    const std::int64_t width = block.length > 4 ? 8 : 2;
    const bool ragged =
        block.outer > 1 && block.length % width != 0 && block.length < shortest_line;
    if (regroups_ && (block.inner == 1 ? ragged : block.inner < narrowest_row)) {
      values = regroup(values, block, width, std::exchange(runs_on, false));
    }
    const std::int64_t length = divide_up(block.length, block.inner > 1 ? 4 : width);
    void* const results = length == 1 ? totals : buffers_[level % 2];
    if (block.inner > 1) {
      zip(results, values, block, runs_on);
    } else {
      // Lines that need no padding fold as one.
      (width == 8 ? loops_.fold_8 : loops_.fold_2)(
          loops_.monoid, results, values,
          block.length % width == 0 ? Block{1, block.size(), 1} : block,
          runs_on ? 2 * read_ahead : 0);
    }
    runs_on = false;
    values = results;
    block.length = length;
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
  loops_.zip_4(loops_.monoid, results != nullptr ? results : next(), rows, {1, count, width}, 0);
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

#include "kernel/cpu/trees.hpp"

#include <cstring>

#include "kernel/cpu/leaves.hpp"

namespace lockstep::detail {

namespace {

/// Whether lines fit a leaf, or follow on and need no padding now, and little later.
bool fold_as_one(const PlacedBlock& placed, std::int64_t rows) {
  const std::int64_t length = placed.block.length;
  const std::int64_t pitch = placed.values.pitch;
  if (length <= rows) {
    return true;
  }
  return placed.values.outer_pitch == length * pitch &&
         (std::has_single_bit(static_cast<std::uint64_t>(length)) ||
          (length % 8 == 0 && length >= 32 * rows));
}

/// As `rows_in_leaf`, or 0 where rows are better zipped. Under AVX2, following a table takes four
/// permutes a node, which cost more than a load for each row of over 8 bytes.
std::int64_t rows_to_fold(const PlacedBlock& placed, int element_size) {
  const bool zips =
      placed.block.inner * std::max(element_size, 4) > 8 && active_isa() == IsaLevel::avx2;
  return zips || placed.block.length == 1 ? 0
                                          : rows_in_leaf(placed.block, placed.values, element_size);
}

}  // namespace

BlockFolder::BlockFolder(const ReduceLoops& loops, int element_size, Block largest)
    : loops_(loops),
      element_size_(element_size),
      lanes_(lanes_of(element_size)),
      // The first step leaves less than a block, and a register for each line.
      buffers_(2, largest.size() * element_size / 8 + (largest.outer + 2) * cache_line / 8) {}

std::int64_t BlockFolder::zip(void* results, PlacedBlock& placed) const {
  for (int row = 0; row < std::min<std::int64_t>(zipped_rows, placed.block.length); ++row) {
    placed.rows[row] = shifted(placed.values.first, row * placed.values.pitch);
  }
  loops_.zip(loops_.monoid, results, &placed);
  return divide_up(placed.block.length, zipped_rows);
}

void BlockFolder::fold_8(void* results, Folding& job, bool is_dense) const {
  const std::int64_t tree = zipped_rows * lanes_;
  job.takes_only_ends = is_dense && loops_.fold_dense != nullptr && job.span >= tree;
  if (job.takes_only_ends) {
    loops_.fold_dense(loops_.monoid, results, &job);
  }
  if (!job.takes_only_ends || (job.span & (tree - 1)) != 0) {
    loops_.fold_8(loops_.monoid, results, &job);
  }
}

std::int64_t BlockFolder::fold_together(void* results, const PlacedBlock& placed,
                                        std::int64_t rows) const {
  const auto [outer, length, inner] = placed.block;
  const auto [first, pitch, outer_pitch, ahead] = placed.values;
  const int levels = length > 4 ? 3 : 1;
  const std::int64_t left = ((length - 1) >> levels) + 1;
  const std::int64_t line = (length - 1) * std::abs(pitch) + inner;
  LeafRows leaf{{1, rows, inner}, 0, pitch, 0, true};
  std::int64_t leaf_pitch = rows * pitch;
  if (length <= rows) {
    const std::int64_t lines =
        std::min(rows / ceil_power_of_two(length), (lanes_ - line) / std::abs(outer_pitch) + 1);
    leaf = {{lines, length, inner}, 0, pitch, lines > 1 ? outer_pitch : 0, false};
    leaf_pitch = lines * outer_pitch;
  }
  // Leaves that follow each other backward fill their registers from the top.
  leaf.first =
      leaf_pitch > 0 ? (pitch < 0 ? line - inner : 0) : lanes_ - (pitch < 0 ? inner : line);
  Folding job{{shifted(first, -leaf.first), leaf_pitch, placed.run_pitch, ahead},
              placed.runs,
              (outer - 1) * std::abs(outer_pitch) + line,
              outer * left * inner,
              &fold_leaves(leaf, levels, element_size_)};
  if (levels == 3) {
    fold_8(results, job, leaf.is_part && inner == 1 && pitch == 1);
  } else {
    loops_.fold_2(loops_.monoid, results, &job);
  }
  return left;
}

std::int64_t BlockFolder::fold_apart(void* results, const PlacedBlock& placed,
                                     std::int64_t rows) const {
  const auto [outer, length, inner] = placed.block;
  const auto [first, pitch, outer_pitch, ahead] = placed.values;
  const LeafRows leaf{{1, rows, inner}, pitch < 0 ? lanes_ - inner : 0, pitch, 0, true};
  const std::int64_t leaves = divide_up(length, rows);
  // Short lines share a tree, if it leaves each of them a row.
  const std::int64_t parts =
      std::clamp<std::int64_t>(zipped_rows / ceil_power_of_two(leaves), 1, rows);
  const std::int64_t left = divide_up(leaves, zipped_rows) * rows / parts;
  Folding job{.values = {nullptr, rows * pitch, parts * outer_pitch, ahead},
              .lines = 0,
              .span = (length - 1) * std::abs(pitch) + inner,
              .results = 0,
              .leaves = &fold_leaves(leaf, 3, element_size_),
              .leaves_a_part = static_cast<int>(zipped_rows / parts),
              .part_pitch = outer_pitch,
              .runs = placed.runs,
              .run_pitch = placed.run_pitch,
              .run_results = outer * left * inner};
  for (std::int64_t line = 0; line < outer; line += job.lines * job.parts) {
    job.values.first = shifted(first, line * outer_pitch - leaf.first);
    job.parts = static_cast<int>(std::min(parts, outer - line));
    job.lines = (outer - line) / job.parts;
    job.results = job.parts * left * inner;
    fold_8(shifted(results, line * left * inner), job, inner == 1 && pitch == 1);
  }
  return left;
}

std::int64_t BlockFolder::squeeze(void* results, const PlacedBlock& placed) const {
  const auto [outer, length, inner] = placed.block;
  if (loops_.squeeze == nullptr) {
    return length;
  }
  const std::int64_t pitch = placed.values.pitch;
  const std::int64_t row_bytes = inner * element_size_;
  const std::int64_t register_bytes = std::max(element_size_, 4) * lanes_;
  const bool halves = squeezed_bytes % row_bytes == 0 && pitch == inner;
  // Short lines leave little to fold if their rows are taken alone.
  const bool is_alone =
      row_bytes >= squeezed_bytes && (pitch != inner || length * row_bytes <= 8 * cache_line);
  const std::int64_t rows = halves
                                ? std::min(floor_power_of_two(length), register_bytes / row_bytes)
                            : is_alone ? 1
                                       : ceil_power_of_two(divide_up(cache_line, row_bytes));
  const std::int64_t left = halves ? squeezed_bytes / row_bytes : rows;
  // Rows that lie far apart would not wait in the cache for their next column.
  const bool is_near = pitch * element_size_ <= 4 * cache_line || row_bytes <= 2 * cache_line;
  if ((halves ? 2 : 1) * left >= length || pitch <= 0 ||
      (pitch != inner && (rows > 1 || (length > zipped_rows && !is_near)))) {
    return length;
  }
  Squeezing job{placed.values, outer, (length - rows) * pitch, rows * inner, halves};
  job.values.pitch *= rows;
  // Wide rows are read a column at a time.
  if (job.values.ahead > 0 && rows * row_bytes > cache_line) {
    job.values.ahead = std::max(job.values.ahead, length * pitch * element_size_);
  }
  for (std::int64_t run = 0; run < placed.runs; ++run) {
    job.values.first = shifted(placed.values.first, run * placed.run_pitch);
    loops_.squeeze(shifted(results, run * outer * left * inner), &job);
  }
  return left;
}

std::int64_t BlockFolder::take_levels(void* results, PlacedBlock& placed, std::int64_t rows) const {
  return rows == 0                   ? zip(results, placed)
         : fold_as_one(placed, rows) ? fold_together(results, placed, rows)
                                     : fold_apart(results, placed, rows);
}

std::int64_t BlockFolder::shorten(void* results, PlacedBlock& placed) const {
  const Block& block = placed.block;
  const std::int64_t left = squeeze(results, placed);
  return left != block.length ? left
                              : take_levels(results, placed, rows_to_fold(placed, element_size_));
}

void BlockFolder::fold(void* totals, PlacedBlock placed) {
  Block& block = placed.block;
  const auto go_on_with = [&](const void* values, std::int64_t length) {
    block = {block.outer * std::exchange(placed.runs, 1), length, block.inner};
    placed.values = dense_block(values, block);
  };
  const std::int64_t left = squeeze(buffers_[1], placed);
  const bool is_squeezed = left != block.length;
  if (is_squeezed) {
    go_on_with(buffers_[1], left);
  }
  if (left == 1 && (!is_squeezed || element_size_ >= 4)) {
    // Even a lone element passes through a loop, to come out canonical.
    block = placed.values.outer_pitch == block.inner ? Block{1, 1, block.size()} : block;
    zip(totals, placed);
    return;
  }
  for (int level = 0; block.length > 1; ++level) {
    const std::int64_t rows = rows_to_fold(placed, element_size_);
    void* const results = rows == 0 && block.length <= zipped_rows ? totals : buffers_[level % 2];
    go_on_with(results, take_levels(results, placed, rows));
  }
  if (placed.values.first != totals) {
    std::memcpy(totals, placed.values.first,
                static_cast<std::size_t>(block.size() * element_size_));
  }
}

RowStack::RowStack(const ReduceLoops& loops, std::int64_t widest, std::int64_t most_rows)
    : loops_(loops),
      levels_(
          3 * static_cast<int>(std::bit_width(static_cast<std::uint64_t>(most_rows)) + 1) / 2 + 1,
          widest) {}

void RowStack::merge(void* results, int count, std::int64_t width) {
  depth_ -= count;
  PlacedBlock job{{1, count, width}, {}};
  for (int row = 0; row < count; ++row) {
    job.rows[row] = levels_[depth_ + row];
  }
  loops_.zip(loops_.monoid, results != nullptr ? results : next(), &job);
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

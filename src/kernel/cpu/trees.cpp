#include "kernel/cpu/trees.hpp"

#include <bit>
#include <cstring>

#include "kernel/cpu/block_copy.hpp"

namespace lockstep::detail {
namespace {

constexpr std::int64_t leaves_a_batch = 1024;

std::int64_t round_up(std::int64_t count, std::int64_t unit) {
  return (count + unit - 1) / unit * unit;
}

/// At least 2, so that even a lone element passes through a loop and comes out canonical.
std::int64_t padded(std::int64_t leaves) {
  return static_cast<std::int64_t>(
      std::bit_ceil(std::max<std::uint64_t>(static_cast<std::uint64_t>(leaves), 2)));
}

int levels_for(std::int64_t rows) {
  return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(rows))) + 1;
}

}  // namespace

LineFolder::LineFolder(const ReduceLoops& loops, int element_size, std::int64_t longest)
    : loops_(loops),
      element_size_(element_size),
      folds_on_arrival_(longest >= piece_unit),
      pitch_(padded(folds_on_arrival_ ? round_up(longest, piece_unit) / 8 : longest)),
      batch_(std::max<std::int64_t>(leaves_a_batch / pitch_, 1)),
      buffers_(1, batch_ * pitch_) {}

void LineFolder::add(const std::byte* values, std::int64_t count) {
  std::byte* const target = leaf(lines_ * pitch_ + filled_);
  if (!folds_on_arrival_) {
    std::memcpy(target, values, static_cast<std::size_t>(count * element_size_));
    filled_ += count;
    return;
  }
  const std::int64_t whole = count - count % piece_unit;
  loops_.fold_8(loops_.monoid, target, values, whole / 8);
  if (whole != count) {
    alignas(64) std::byte tail[piece_unit * 8];
    fill_bits(tail, piece_unit, element_size_, loops_.identity);
    std::memcpy(tail, values + whole * element_size_,
                static_cast<std::size_t>((count - whole) * element_size_));
    loops_.fold_8(loops_.monoid, target + whole / 8 * element_size_, tail, piece_unit / 8);
  }
  filled_ += round_up(count, piece_unit) / 8;
}

void LineFolder::end_line() {
  if (filled_ != pitch_) {
    fill_bits(leaf(lines_ * pitch_ + filled_), pitch_ - filled_, element_size_, loops_.identity);
  }
  filled_ = 0;
  ++lines_;
}

const std::byte* LineFolder::totals() {
  for (std::int64_t leaves = pitch_; leaves > 1;) {
    const bool by_eight = leaves >= 8 && lines_ * leaves % piece_unit == 0;
    leaves /= by_eight ? 8 : 2;
    (by_eight ? loops_.fold_8 : loops_.fold_2)(loops_.monoid, leaf(0), leaf(0), lines_ * leaves);
  }
  lines_ = 0;
  return leaf(0);
}

RowFolder::RowFolder(const ReduceLoops& loops, int element_size, std::int64_t widest,
                     std::int64_t most_rows)
    : loops_(loops), levels_(levels_for(most_rows) + 1, widest) {
  void* const identities = levels_[levels_for(most_rows)];
  fill_bits(identities, widest, element_size, loops.identity);
  identities_ = identities;
}

void RowFolder::merge(void* results, const void* earlier, const void* later,
                      std::int64_t width) const {
  const void* const pair[] = {earlier, later};
  loops_.zip_2(loops_.monoid, results, pair, width);
}

void RowFolder::add(const void* const* rows, std::int64_t row_count, std::int64_t width) {
  const void* four[4];
  for (int row = 0; row < 4; ++row) {
    four[row] = row < row_count ? rows[row] : identities_;
  }
  (row_count > 2 ? loops_.zip_4 : loops_.zip_2)(loops_.monoid, levels_[depth_++], four, width);
  for (int merges = std::countr_one(blocks_++); merges > 0; --merges, --depth_) {
    merge(levels_[depth_ - 2], levels_[depth_ - 2], levels_[depth_ - 1], width);
  }
}

void RowFolder::totals(void* results, std::int64_t width) {
  for (; depth_ > 2; --depth_) {
    merge(levels_[depth_ - 2], levels_[depth_ - 2], levels_[depth_ - 1], width);
  }
  merge(results, levels_[0], depth_ == 2 ? levels_[1] : identities_, width);
  depth_ = 0;
  blocks_ = 0;
}

}  // namespace lockstep::detail

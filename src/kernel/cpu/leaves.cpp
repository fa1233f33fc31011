#include "kernel/cpu/leaves.hpp"

#include "kernel/cpu/bits.hpp"

namespace lockstep::detail {
namespace {

/// The first `rows` of a register each take the row source(row). Other lanes stay as they are.
template <class Source>
WordSources taking_rows(std::int64_t rows, std::int64_t inner, int element_size, Source source) {
  WordSources sources{{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};
  const std::int64_t words_a_lane = element_size == 8 ? 2 : 1;
  std::uint32_t* next = sources.words;
  for (std::int64_t row = 0; row < rows; ++row) {
    const std::int64_t first = source(row) * words_a_lane;
    for (std::int64_t word = 0; word < inner * words_a_lane; ++word) {
      *next++ = static_cast<std::uint32_t>(first + word);
    }
  }
  return sources;
}

FoldLeaves make_fold_leaves(LeafRows leaf, int levels, int element_size, std::int64_t lanes) {
  const std::int64_t inner = leaf.block.inner;
  FoldLeaves leaves{.left = {}, .right = {}, .results = 1};
  for (int level = 0; level < levels && lanes > 1; ++level) {
    const Block block = leaf.block;
    const std::int64_t halved = divide_up(block.length, 2);
    const auto siblings = [&](std::int64_t side) {
      return taking_rows(2 * block.outer * halved, inner, element_size, [&](std::int64_t row) {
        const std::int64_t line = row / halved;
        return line / block.outer * lanes + leaf.first + line % block.outer * leaf.outer_pitch +
               std::min(row % halved * 2 + side, block.length - 1) * leaf.pitch;
      });
    };
    leaves.left[level] = siblings(0);
    leaves.right[level] = siblings(1);
    // The halves of two parts of a line are one leaf again.
    leaf = {leaf.is_part ? block : Block{2 * block.outer, halved, inner}, 0, inner, halved * inner,
            leaf.is_part};
    leaves.results = leaf.block.size();
  }
  return leaves;
}

}  // namespace

std::int64_t lanes_of(int element_size) {
  const IsaLevel level = active_isa();
  const int bytes = level == IsaLevel::avx512 ? 64 : level == IsaLevel::avx2 ? 32 : 16;
  return level == IsaLevel::scalar ? 1 : element_size == 8 ? bytes / 8 : bytes / 4;
}

std::int64_t rows_in_leaf(Block block, const Pitched& values, int element_size) {
  const std::int64_t lanes = lanes_of(element_size);
  const std::int64_t apart = std::abs(values.pitch);
  const std::int64_t span = (block.length - 1) * apart + block.inner;
  // Only masks can load the end of a line that runs backward, or of short lines that do.
  const bool backward = values.pitch < 0 || (values.outer_pitch < 0 && span <= lanes);
  if (apart < block.inner || std::abs(values.outer_pitch) < span ||
      (backward && lanes * element_size != cache_line)) {
    return 0;
  }
  std::int64_t rows = 1;
  while ((2 * rows - 1) * apart + block.inner <= lanes) {
    rows *= 2;
  }
  return rows > 1 || (apart == 1 && block.inner == 1) ? rows : 0;
}

const FoldLeaves& fold_leaves(const LeafRows& leaf, int levels, int element_size) {
  // Working them out takes longer than a small job. A block asks for a few kinds in turn.
  constexpr std::size_t most = 8;
  thread_local struct {
    std::array<std::int64_t, most> keys;
    std::array<FoldLeaves, most> leaves;
    std::size_t oldest;
  } known;
  const std::int64_t lanes = lanes_of(element_size);
  const auto key_of = [](auto... fields) {
    std::int64_t key = 0;
    ((key = key << 6 | (fields & 63)), ...);
    return key;
  };
  const std::int64_t key =
      key_of(leaf.block.outer, leaf.block.length, leaf.block.inner, leaf.first, leaf.pitch,
             leaf.outer_pitch, leaf.is_part ? 1 : 0, lanes, levels, element_size);
  auto at = static_cast<std::size_t>(std::ranges::find(known.keys, key) - known.keys.begin());
  if (at == most) {
    at = known.oldest++ % most;
    known.keys[at] = key;
    known.leaves[at] = make_fold_leaves(leaf, levels, element_size, lanes);
  }
  return known.leaves[at];
}

ScanLeaves scan_leaves(std::int64_t length, std::int64_t inner, int element_size, bool follow_on) {
  const std::int64_t room = lanes_of(element_size) / inner;
  const std::int64_t rows = length <= room ? length : floor_power_of_two(room);
  const std::int64_t lines = length <= room && follow_on ? room / length : 1;
  const int levels = std::countr_zero(static_cast<std::uint64_t>(ceil_power_of_two(rows)));
  ScanLeaves leaves{rows, lines, lines * rows * inner, divide_up(length, rows), levels, {}, {}};
  std::int64_t half = 1;
  for (WordSources& siblings : leaves.siblings) {
    siblings = taking_rows(lines * rows, inner, element_size, [&](std::int64_t row) {
      const std::int64_t place = lines == 1 ? row : row % rows;
      return ((place & half) == 0 ? row : row - (place & (half - 1)) - 1) * inner;
    });
    half *= 2;
  }
  leaves.last_row =
      taking_rows(rows, inner, element_size, [&](std::int64_t) { return (rows - 1) * inner; });
  return leaves;
}

}  // namespace lockstep::detail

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

FoldLeaves make_fold_leaves(Block leaf, int levels, int element_size, std::int64_t lanes) {
  const bool is_power = std::has_single_bit(static_cast<std::uint64_t>(leaf.length));
  FoldLeaves leaves{.elements = leaf.size(), .results = leaf.size(), .left = {}, .right = {}};
  for (int level = 0; level < levels && lanes > 1; ++level) {
    const std::int64_t halved = divide_up(leaf.length, 2);
    const auto siblings = [&](std::int64_t side) {
      // Rows come in order, which spares dividing.
      std::int64_t line = 0;
      std::int64_t place = 0;
      return taking_rows(2 * leaf.outer * halved, leaf.inner, element_size, [&](std::int64_t) {
        const std::int64_t first = line < leaf.outer
                                       ? line * leaf.length * leaf.inner
                                       : lanes + (line - leaf.outer) * leaf.length * leaf.inner;
        const std::int64_t source =
            first + std::min(2 * place + side, leaf.length - 1) * leaf.inner;
        line += ++place == halved ? 1 : 0;
        place = place == halved ? 0 : place;
        return source;
      });
    };
    const bool repeats = level > 0 && is_power;
    leaves.left[level] = repeats ? leaves.left[0] : siblings(0);
    leaves.right[level] = repeats ? leaves.right[0] : siblings(1);
    // Two halves of a power of two are one leaf again.
    if (!is_power) {
      leaf = {2 * leaf.outer, halved, leaf.inner};
    }
    leaves.results = leaf.size();
  }
  return leaves;
}

}  // namespace

std::int64_t lanes_of(int element_size) {
  const IsaLevel level = active_isa();
  const int bytes = level == IsaLevel::avx512 ? 64 : level == IsaLevel::avx2 ? 32 : 16;
  return level == IsaLevel::scalar ? 1 : element_size == 8 ? bytes / 8 : bytes / 4;
}

const FoldLeaves& fold_leaves(Block leaf, int levels, int element_size) {
  // Working them out takes longer than a small job. A block asks for a few kinds in turn.
  struct Known {
    std::int64_t key;
    FoldLeaves leaves;
  };
  thread_local Known known[6];
  thread_local std::size_t oldest = 0;
  const std::int64_t lanes = lanes_of(element_size);
  const std::int64_t key = leaf.outer | leaf.length << 8 | leaf.inner << 16 | lanes << 24 |
                           std::int64_t{levels} << 32 | std::int64_t{element_size} << 40;
  Known* found = std::ranges::find(known, key, &Known::key);
  if (found == std::end(known)) {
    found = &known[oldest++ % std::size(known)];
    *found = {key, make_fold_leaves(leaf, levels, element_size, lanes)};
  }
  return found->leaves;
}

ScanLeaves scan_leaves(std::int64_t length, std::int64_t inner, int element_size, bool follow_on) {
  const std::int64_t room = lanes_of(element_size) / inner;
  const std::int64_t rows = length <= room ? length : floor_power_of_two(room);
  const std::int64_t lines = length <= room && follow_on ? room / length : 1;
  ScanLeaves leaves{rows, lines, lines * rows * inner, divide_up(length, rows), {}, {}};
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

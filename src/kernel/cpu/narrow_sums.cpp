#include "kernel/cpu/narrow_sums.hpp"

#include "kernel/cpu/bundle_loop.hpp"
#include "kernel/cpu/leaves.hpp"
#include "lockstep/kernel/cpu/reduce_loops.hpp"

namespace lockstep::detail {
namespace {

/// The elements that are folded together, unless one line leaves more.
constexpr std::int64_t piled_capacity = 4096;
/// In loads: storing a packet and folding it.
constexpr std::int64_t cost_of_folding = 3;

bool has_narrow_rows(Block block) { return block.inner < least_lone_row; }

/// More rows fill more lanes, but leave more to fold.
std::int64_t rows_a_piece(Block block) {
  const auto cost = [&](std::int64_t rows) {
    return divide_up(rows * block.inner, lanes_of(4)) *
           (divide_up(block.length, rows) + (rows > 1 ? cost_of_folding : 0));
  };
  std::int64_t best = 1;
  for (std::int64_t rows = 2; has_narrow_rows(block) && rows <= most_lanes; rows *= 2) {
    best = std::ranges::min(best, std::min(rows, block.length), {}, cost);
  }
  return best;
}

/// Each line takes a register, which only masks can fill from a shorter one.
bool suits_bundles(Block block) {
  const std::int64_t lanes = lanes_of(4);
  return block.inner == 1 && block.outer >= lanes && lanes > 1 &&
         block.length >= (lanes == most_lanes ? 3 : lanes);
}

Block most_piled(Block largest) {
  const std::int64_t rows = has_narrow_rows(largest) ? std::min(largest.length, most_lanes) : 1;
  return {std::clamp<std::int64_t>(piled_capacity / (rows * largest.inner), 1, largest.outer), rows,
          largest.inner};
}

}  // namespace

template <class T>
NarrowSums narrow_sums_of(bool gives_doubles) {
  return {entry_point<PileLoop<T>, void*, const Piling*>(active_isa()),
          entry_point<BundleLoop<T>, void*, const Piling*>(active_isa()), gives_doubles};
}

template NarrowSums narrow_sums_of<bool>(bool);
template NarrowSums narrow_sums_of<std::int8_t>(bool);
template NarrowSums narrow_sums_of<std::uint8_t>(bool);
template NarrowSums narrow_sums_of<std::int16_t>(bool);
template NarrowSums narrow_sums_of<std::uint16_t>(bool);

NarrowFolder::NarrowFolder(const NarrowSums& sums, int element_size, Block largest)
    : sums_(sums),
      wide_(sums.gives_doubles ? Piled::as_double : Piled::as_int64),
      element_size_(element_size),
      piled_(most_piled(largest)),
      buffers_(2, piled_.size()),
      loops_(make_reduce_loops(addition<std::int32_t>)),
      folder_(loops_, sizeof(std::int32_t), piled_) {}

bool NarrowFolder::carries(Block largest) { return !has_narrow_rows(largest); }

void NarrowFolder::carry(void* totals, const PlacedBlock& placed, bool is_wide,
                         bool is_first) const {
  Piling job{.values = placed.values,
             .width = placed.block.inner,
             .pieces = placed.block.length,
             .results = totals != nullptr ? wide_ : Piled::as_int32,
             .carried = is_first ? nullptr : static_cast<const std::int32_t*>(buffers_[0])};
  for (std::int64_t row = 0; row < std::min<std::int64_t>(zipped_rows, job.pieces); ++row) {
    job.offsets[row] = is_wide ? static_cast<const std::byte*>(placed.rows[row]) -
                                     static_cast<const std::byte*>(placed.rows[0])
                               : row * job.values.pitch * element_size_;
  }
  sums_.pile(totals != nullptr ? totals : buffers_[0], &job);
}

void NarrowFolder::widen(void* totals, std::int64_t count) const {
  const Piling job{.values = {buffers_[1], 0, 0}, .width = count, .results = wide_};
  dispatch<PileLoop<std::int32_t>>(totals, &job);
}

void NarrowFolder::fold(void* totals, const PlacedBlock& placed) {
  const auto [outer, length, inner] = placed.block;
  if (suits_bundles(placed.block)) {
    const Piling job{.values = placed.values, .lines = outer, .width = length, .results = wide_};
    sums_.bundle(totals, &job);
    return;
  }
  // Lines that are shorter than a packet, and follow each other, share their packets.
  const bool are_one = length * inner < lanes_of(4) && placed.values.outer_pitch == length * inner;
  const std::int64_t rows = are_one ? length : rows_a_piece(placed.block);
  Piling job{.values = placed.values,
             .width = 0,
             .rest = length % rows * inner,
             .pieces = length / rows,
             .results = rows == 1 ? wide_ : Piled::as_int32};
  job.values.pitch *= rows;
  for (int piece = 0; piece < zipped_rows; ++piece) {
    job.offsets[piece] = piece * job.values.pitch * element_size_;
  }
  for (std::int64_t line = 0; line < outer; line += piled_.outer) {
    const Block part{std::min(piled_.outer, outer - line), rows, inner};
    job.values.first = static_cast<const std::byte*>(placed.values.first) +
                       line * job.values.outer_pitch * element_size_;
    job.lines = are_one ? 1 : part.outer;
    job.width = are_one ? part.size() : rows * inner;
    void* const place = static_cast<std::int64_t*>(totals) + line * inner;
    sums_.pile(rows == 1 ? place : buffers_[0], &job);
    if (rows > 1) {
      folder_.fold(buffers_[1], {part, dense_block(buffers_[0], part)});
      widen(place, part.outer * inner);
    }
  }
}

}  // namespace lockstep::detail

#include "kernel/cpu/operand_reader.hpp"

#include <algorithm>

namespace lockstep::detail {
namespace {

/// Whether some term changes segment every few steps along a row.
bool has_short_runs(const Access& access) {
  std::vector<bool> moves;
  for (const Term& term : access.terms) {
    std::int64_t pace = std::abs(term.argument.slopes[0]);
    for (std::size_t earlier = 0; earlier < moves.size(); ++earlier) {
      pace = moves[earlier] && term.argument.weight(earlier) != 0 ? std::max<std::int64_t>(pace, 1)
                                                                  : pace;
    }
    const bool periodic = term.rule == Rule::fold || term.rule == Rule::divide;
    if (pace != 0 &&
        (term.rule == Rule::gather || (periodic && term.extent / pace < shortest_row))) {
      return true;
    }
    moves.push_back(pace != 0 && term.rule != Rule::divide);
  }
  return false;
}

bool is_dense_in_every_patch(const Access& access, const Shape& loops, const Shape& patch_shape) {
  // The last tile of a row is narrower, so rows that follow on in the others leave gaps in it.
  const bool cuts_rows = patch_shape.extents[1] > 1 && patch_shape.extents[0] < loops.extents[0];
  return !access.counts && !cuts_rows && is_dense_over(access.address, patch_shape);
}

}  // namespace

OperandReader::OperandReader(const Access& access, const Shape& loops, const Shape& patch_shape,
                             void* buffer)
    : access_(access),
      rank_(loops.rank),
      row_length_(loops.extents[0]),
      is_dense_(is_dense_in_every_patch(access, loops, patch_shape)),
      buffer_(static_cast<std::byte*>(buffer)),
      copy_(block_copy_for(access.element_size)),
      term_values_(access.terms.size()),
      term_slopes_(access.terms.size()) {
  const bool always_in_place = is_dense_ && !access.boxed && access.terms.empty();
  if (!always_in_place &&
      (access.counts || has_short_rows(patch_shape) || has_short_runs(access))) {
    scattered_ = std::make_unique<ScatteredReader>(access, loops, patch_shape);
  }
}

const void* OperandReader::read_whole(const Patch& patch, std::int64_t address) {
  const std::array wanted{address, patch.columns(), patch.count};
  if (wanted == held_) {
    return buffer_;
  }
  held_ = wanted;
  if (scattered_) {
    scattered_->read(patch, buffer_);
  } else {
    prefetch_next_tile(patch, address);
    copy_(buffer_, {patch.columns(), 1}, element(address),
          {access_.address.slopes[1], access_.address.slopes[0]}, patch.rows(), patch.columns());
  }
  return buffer_;
}

/// Each column of a turned tile is a short run far from the last, which no hardware foresees.
void OperandReader::prefetch_next_tile(const Patch& patch, std::int64_t address) const {
  const Slots& slopes = access_.address.slopes;
  if (slopes[1] != 1 || std::abs(slopes[0]) < shortest_row) {
    return;
  }
  const std::int64_t end = std::min(2 * patch.columns(), row_length_ - patch.origin[0]);
  for (std::int64_t column = patch.columns(); column < end; ++column) {
    for (std::int64_t byte = 0; byte < patch.rows() * access_.element_size; byte += 64) {
      __builtin_prefetch(element(address + column * slopes[0]) + byte, 0, 2);
    }
  }
}

const void* OperandReader::read_with_gaps(const Patch& patch) {
  held_ = {};
  if (scattered_) {
    scattered_->read(patch, buffer_);
    return buffer_;
  }
  // What the box leaves of the patch.
  Slots first = patch.origin;
  Slots extents = patch.shape.extents;
  for (int slot = 0; slot < rank_; ++slot) {
    first[slot] = std::max(patch.origin[slot], access_.low[slot]);
    extents[slot] = std::min(patch.origin[slot] + extents[slot], access_.high[slot]) - first[slot];
    if (extents[slot] <= 0) {
      fill(buffer_, patch.count);
      return buffer_;
    }
  }
  const std::int64_t columns = patch.columns();
  const std::int64_t start = (first[1] - patch.origin[1]) * columns + first[0] - patch.origin[0];
  const auto at = [&](std::int64_t position) { return buffer_ + position * access_.element_size; };
  std::int64_t filled = 0;
  for (std::int64_t row = 0; row < extents[1]; ++row) {
    fill(at(filled), start + row * columns - filled);
    filled = start + row * columns + extents[0];
  }
  fill(at(filled), patch.count - filled);
  if (access_.terms.empty()) {
    copy_(at(start), {columns, 1}, element(access_.address.at(first, rank_)),
          {access_.address.slopes[1], access_.address.slopes[0]}, extents[1], extents[0]);
    return buffer_;
  }
  for (std::int64_t row = 0; row < extents[1]; ++row, ++first[1]) {
    read_runs(at(start + row * columns), first, extents[0]);
  }
  return buffer_;
}

/// Copies part of a row as runs, each as long as every term stays linear.
void OperandReader::read_runs(std::byte* target, Slots position, std::int64_t count) {
  const auto evaluate = [&](const Affine& affine) {
    std::pair line{affine.at(position, rank_), affine.slopes[0]};
    for (std::size_t term = 0; term < affine.weights.size(); ++term) {
      line.first = multiply_add(affine.weights[term], term_values_[term], line.first);
      line.second = multiply_add(affine.weights[term], term_slopes_[term], line.second);
    }
    return line;
  };
  while (count > 0) {
    std::int64_t length = count;
    bool present = true;
    for (std::size_t term = 0; term < access_.terms.size() && present; ++term) {
      const auto [argument, slope] = evaluate(access_.terms[term].argument);
      const Segment segment = segment_at(access_.terms[term], argument);
      if (slope != 0) {
        length =
            std::min(length, ((slope > 0 ? segment.last : segment.first) - argument) / slope + 1);
      }
      term_values_[term] = segment.value;
      term_slopes_[term] = segment.slope * slope;
      present = access_.terms[term].rule != Rule::bound || segment.value != 0;
    }
    if (present) {
      const auto [address, stride] = evaluate(access_.address);
      copy_(target, {0, 1}, element(address), {0, stride}, 1, length);
    } else {
      fill(target, length);
    }
    target += length * access_.element_size;
    position[0] += length;
    count -= length;
  }
}

void OperandReader::fill(std::byte* target, std::int64_t count) const {
  if (count > 0) {
    fill_bits(target, count, access_.element_size, access_.fill);
  }
}

}  // namespace lockstep::detail

// Gives one operand's values for a patch as a dense run.
#pragma once

#include <optional>

#include "kernel/cpu/block_copy.hpp"
#include "kernel/cpu/scattered_reader.hpp"

namespace lockstep::detail {

class OperandReader {
 public:
  /// No patch is larger than `patch_shape`. The buffer is this reader's alone.
  OperandReader(const Access& access, const Shape& loops, const Shape& patch_shape, void* buffer);

  /// Points into the operand's own memory where it can, and else into the buffer.
  const void* read(const Patch& patch) {
    if (!access_.terms.empty() || (access_.boxed && !is_inside_box(patch))) {
      return read_with_gaps(patch);
    }
    const std::int64_t address = access_.address.at(patch.origin, rank_);
    return is_dense_ ? element(address) : read_whole(patch, address);
  }

 private:
  const std::byte* element(std::int64_t address) const {
    return static_cast<const std::byte*>(access_.data) + address * access_.element_size;
  }

  bool is_inside_box(const Patch& patch) const {
    for (int slot = 0; slot < rank_; ++slot) {
      if (patch.origin[slot] < access_.low[slot] ||
          patch.origin[slot] + patch.shape.extents[slot] > access_.high[slot]) {
        return false;
      }
    }
    return true;
  }

  const void* read_whole(const Patch& patch, std::int64_t address);
  const void* read_with_gaps(const Patch& patch);
  void prefetch_next_tile(const Patch& patch, std::int64_t address) const;
  void read_runs(std::byte* target, Slots position, std::int64_t count);
  void fill(std::byte* target, std::int64_t count) const;

  const Access& access_;
  int rank_;
  std::int64_t row_length_;
  bool is_dense_;
  std::byte* buffer_;
  BlockCopy copy_;
  std::unique_ptr<ScatteredReader> scattered_;
  /// Each term's value at the start of a run, and its change for each step.
  std::vector<std::int64_t> term_values_;
  std::vector<std::int64_t> term_slopes_;
  /// The address, columns and count of what the buffer holds: a broadcast often asks for it again.
  std::array<std::int64_t, 3> held_{};
};

}  // namespace lockstep::detail

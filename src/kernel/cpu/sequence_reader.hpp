// One thread's evaluation of an expression, by position in the order of a plan's loops.
#pragma once

#include "kernel/cpu/patch_reader.hpp"

namespace lockstep::detail {

class SequenceReader {
 public:
  /// No read is longer than `capacity`. Each starts where the last one ended, unless there is a
  /// `leap` from a read to what is needed after it.
  SequenceReader(const Producer& producer, const Plan& plan, std::int64_t capacity,
                 std::optional<std::int64_t> leap);

  /// The values stay valid until the next read.
  const std::byte* read(std::int64_t position, std::int64_t count) {
    if (position < first_ || position >= end_) {
      load(position, count);
    }
    return position + count <= end_ ? values_ + (position - first_) * element_size_
                                    : assemble(position, count);
  }

  /// Whether the last values lie in the source's own memory. Prefetching past a buffer is slow,
  /// since those pages may never have been mapped.
  bool is_in_place() const { return is_in_place_; }

 private:
  void load(std::int64_t position, std::int64_t count);
  void place(std::int64_t position, std::int64_t count);
  /// Of the position of a patch.
  void set_counters(Slots& counters, std::int64_t block) const;
  const std::byte* assemble(std::int64_t position, std::int64_t count);

  Shape loops_;
  Shape patch_shape_;
  PatchReader reader_;
  std::int64_t element_size_;
  /// Whether a read evaluates a whole patch, and not only what it needs.
  bool reads_ahead_;
  /// A patch is whole in the slots before the one that moves, which hold so many elements.
  std::int64_t block_ = 1;
  /// How many of those ahead it prefetches.
  std::int64_t blocks_ahead_;
  Patch patch_;
  bool is_in_place_ = true;
  /// The positions that were evaluated last, and their values.
  std::int64_t first_ = 0;
  std::int64_t end_ = 0;
  const std::byte* values_ = nullptr;
  Workspace assembled_;
};

}  // namespace lockstep::detail

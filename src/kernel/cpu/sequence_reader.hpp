// One thread's evaluation of an expression, by position in the order of a plan's loops.
#pragma once

#include "kernel/cpu/patch_reader.hpp"

namespace lockstep::detail {

class SequenceReader {
 public:
  /// The most elements in one read.
  static constexpr std::int64_t capacity = 1024;

  /// With `runs_on`, each read starts where the last one ended, so a short one evaluates ahead.
  SequenceReader(const Producer& producer, const Plan& plan, bool runs_on);

  /// The values stay valid until the next read.
  const std::byte* read(std::int64_t position, std::int64_t count) {
    if (position < first_ || position >= end_) {
      load(position, count);
    }
    return position + count <= end_ ? values_ + (position - first_) * element_size_
                                    : assemble(position, count);
  }

  /// Reads any number of values into `target`.
  void copy(std::int64_t position, std::int64_t count, std::byte* target);

 private:
  void load(std::int64_t position, std::int64_t count);
  const std::byte* assemble(std::int64_t position, std::int64_t count);

  Shape loops_;
  Shape patch_shape_;
  PatchReader reader_;
  std::int64_t element_size_;
  bool runs_on_;
  /// The positions that were evaluated last, and their values.
  std::int64_t first_ = 0;
  std::int64_t end_ = 0;
  const std::byte* values_ = nullptr;
  alignas(64) std::byte assembled_[capacity * 8];
};

}  // namespace lockstep::detail

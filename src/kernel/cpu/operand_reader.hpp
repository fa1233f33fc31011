// Gives one operand's values for a patch as dense rows.
#pragma once

#include "kernel/cpu/gatherer.hpp"
#include "kernel/cpu/scattered_reader.hpp"

namespace lockstep::detail {

class OperandReader {
 public:
  /// No patch is larger than `patch_shape`, and a row is its first `row_slots`. The buffer is this
  /// reader's alone.
  OperandReader(const Access& access, const Shape& loops, const Shape& patch_shape, int row_slots,
                void* buffer);

  /// The access's usual strides, if it has any that a tile can follow.
  static std::optional<Slots> strides_of(const Access& access, const Shape& loops);

  /// Points into the operand's own memory where it can, and otherwise at a dense copy in the
  /// buffer.
  const std::byte* read(const Patch& patch) {
    return is_plain_ ? first_of(access_, patch) : read_indirect(patch);
  }

  bool is_buffer(const void* values) const { return values == buffer_; }
  /// Of its own memory, in elements.
  const Slots& strides() const { return strides_; }

 private:
  const std::byte* read_indirect(const Patch& patch);
  void read_runs(const Patch& patch);

  const Access& access_;
  const Shape& loops_;
  std::byte* buffer_;
  Slots strides_;
  /// Whether its rows are dense wherever it is linear, and whether that is everywhere.
  bool has_rows_;
  bool is_plain_;
  // The ways to copy, from the fastest to the most general. One is set.
  std::unique_ptr<Gatherer> gatherer_;
  std::unique_ptr<PieceFinder> runs_;
  std::unique_ptr<ScatteredReader> scattered_;
  /// Where the buffer's values came from: a broadcast often asks for them again.
  std::int64_t held_ = 0;
};

/// None if the access is read faster without one.
std::optional<Route> route_of(const Access& access, const Shape& loops);

}  // namespace lockstep::detail

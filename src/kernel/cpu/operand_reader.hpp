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

  /// Returns whether the values lie as the last patch's did.
  bool read(const Patch& patch, Errands* errands) {
    if (is_plain_) {
      values_ = patch.repeats ? values_ + step_ : start_plain(patch);
      return patch.repeats;
    }
    if (!gatherer_ || !gatherer_->move_to(patch)) {
      read_anew(patch, errands);
      return false;
    }
    if (values_ != buffer_) {
      values_ = gatherer_->route().base + gatherer_->spot().offset;
    } else if (gatherer_->spot().offset != held_) {
      gather(errands);
    }
    return true;
  }

  void use_buffer(void* buffer) {
    if (buffer != buffer_) {
      values_ = values_ == buffer_ ? static_cast<std::byte*>(buffer) : values_;
      buffer_ = static_cast<std::byte*>(buffer);
      held_ = absent;
    }
  }

  /// In the operand's own memory where they can be, and otherwise a dense copy in the buffer.
  const std::byte* values() const { return values_; }
  bool is_buffer(const void* values) const { return values == buffer_; }
  /// Of its own memory, in elements.
  const Slots& strides() const { return strides_; }

 private:
  const std::byte* start_plain(const Patch& patch) {
    step_ = strides_[patch.moving] * patch.shape.extents[patch.moving] * access_.element_size;
    return first_of(access_, patch);
  }

  void gather(Errands* errands) {
    gatherer_->copy_to(buffer_, 0, errands);
    held_ = gatherer_->spot().offset;
  }

  void read_anew(const Patch& patch, Errands* errands);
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
  std::int64_t held_ = absent;
  const std::byte* values_ = nullptr;
  /// In bytes, between plain patches that repeat.
  std::int64_t step_ = 0;
};

/// None if the access is read faster without one.
std::optional<Route> route_of(const Access& access, const Shape& loops);

}  // namespace lockstep::detail

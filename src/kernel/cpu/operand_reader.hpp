// Gives one operand's values for a patch as a dense run.
#pragma once

#include "kernel/cpu/gatherer.hpp"
#include "kernel/cpu/scattered_reader.hpp"

namespace lockstep::detail {

class OperandReader {
 public:
  /// No patch is larger than `patch_shape`. The buffer is this reader's alone.
  OperandReader(const Access& access, const Shape& loops, const Shape& patch_shape, void* buffer);

  /// Whether the access has strides that a tile can follow.
  static bool follows_strides(const Access& access, const Shape& loops);

  /// Points into the operand's own memory where it can. Otherwise the values are copied to
  /// `target`, or if that is null, to the buffer.
  const void* read(const Patch& patch, void* target = nullptr) {
    if (!is_dense_ || (access_.boxed && !is_inside(patch))) {
      return copy(patch, static_cast<std::byte*>(target));
    }
    return static_cast<const std::byte*>(access_.data) +
           access_.address.at(patch.origin, loops_.rank) * access_.element_size;
  }

  bool is_buffer(const void* values) const { return values == buffer_; }

 private:
  /// Patches with equal keys hold equal values.
  struct Key {
    std::int64_t offset = 0;
    std::int64_t count = 0;
    /// The slots in which the patch is cut short.
    unsigned cut = 0;
    bool present = true;

    friend bool operator==(const Key&, const Key&) = default;
  };

  bool is_inside(const Patch& patch) const {
    for (int slot = 0; slot < loops_.rank; ++slot) {
      if (patch.origin[slot] < access_.low[slot] ||
          patch.origin[slot] + patch.shape.extents[slot] > access_.high[slot]) {
        return false;
      }
    }
    return true;
  }

  const void* copy(const Patch& patch, std::byte* target);
  /// None if the patch takes in part of a loop that is not one piece with the usual stride.
  std::optional<Key> key_of(const Patch& patch, bool& is_dense) const;
  void read_runs(const Patch& patch, std::byte* target);

  const Access& access_;
  const Shape& loops_;
  Shape patch_shape_;
  std::byte* buffer_;
  /// Wherever it has elements.
  bool is_dense_;
  // The ways to copy, from the fastest to the most general. One is set.
  std::unique_ptr<Gatherer> gatherer_;
  std::unique_ptr<PieceFinder> runs_;
  std::unique_ptr<ScatteredReader> scattered_;
  /// What the buffer holds: a broadcast often asks for it again.
  std::optional<Key> held_;
};

}  // namespace lockstep::detail

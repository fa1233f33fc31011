// Puts a patch's dense values in their places in a strided target.
#pragma once

#include <optional>

#include "kernel/cpu/block_copy.hpp"
#include "kernel/cpu/patches.hpp"
#include "packet/stream_writer.hpp"

namespace lockstep::detail {

class PatchWriter {
 public:
  PatchWriter(const Access& target, const Shape& loops, const Shape& patch_shape, bool stream);

  /// Where a patch's values can be computed in place, or null if they need a buffer.
  void* direct(const Patch& patch) const { return is_dense_ && !stream_ ? start(patch) : nullptr; }

  void write(const Patch& patch, const void* values);

 private:
  std::byte* start(const Patch& patch) const {
    return static_cast<std::byte*>(const_cast<void*>(target_.data)) +
           target_.address.at(patch.origin, rank_) * target_.element_size;
  }

  const Access& target_;
  int rank_;
  bool is_dense_;
  BlockCopy copy_;
  std::optional<StreamWriter> stream_;
  std::vector<std::uint64_t> offsets_;
};

}  // namespace lockstep::detail

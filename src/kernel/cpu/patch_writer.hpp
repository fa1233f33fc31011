// Puts a patch's dense values in their places in a strided target.
#pragma once

#include <optional>

#include "kernel/cpu/route_copy.hpp"
#include "packet/stream_writer.hpp"

namespace lockstep::detail {

class PatchWriter {
 public:
  /// The loops follow the target through memory. A target that is also read is not `fresh`.
  PatchWriter(const Access& target, const Shape& loops, const Shape& patch_shape, bool fresh);

  /// Where a patch's values can be computed in place, or null if they need a buffer.
  void* direct(const Patch& patch) const {
    return is_dense_ && !stream_ ? element(patch.origin) : nullptr;
  }

  void write(const Patch& patch, const void* values);

 private:
  std::byte* element(const Slots& position) const {
    return static_cast<std::byte*>(const_cast<void*>(target_.data)) +
           target_.address.at(position, rank_) * target_.element_size;
  }

  const Access& target_;
  int rank_;
  bool is_dense_;
  std::optional<StreamWriter> stream_;
  std::optional<RouteCopy> cells_;
};

}  // namespace lockstep::detail

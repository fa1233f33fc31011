// Puts a patch's dense values in their places in a strided target.
#pragma once

#include "kernel/cpu/regrouper.hpp"
#include "kernel/cpu/workspace.hpp"
#include "packet/stream_writer.hpp"

namespace lockstep::detail {

/// Whether a plan is large, and its target has long runs in each patch of these loops.
bool suits_streaming(const Plan& plan, const Shape& loops, const Shape& patch_shape);

class PatchWriter {
 public:
  /// The loops may be in any order, but run forward in the target. With errands, it streams: a
  /// patch's stores are then done while the next is computed.
  PatchWriter(const Access& target, const Shape& loops, const Shape& patch_shape, Errands* errands);

  /// Where the next patch's values go, unless they lie in memory that outlasts the writer.
  void* buffer() const { return buffers_[turns_ ? 2 : spare_]; }

  void write(const Patch& patch, const void* values);

 private:
  void stream(std::byte* place, const Shape& shape, const void* values, std::int64_t ahead);

  const Access& target_;
  int rank_;
  Errands* errands_;
  /// The order in which values reach the target, and its strides in that order. They are turned in
  /// a buffer first if that is not their own.
  Slots order_;
  bool turns_;
  Slots strides_;
  /// The first two take turns if it streams, and the third is for values that are yet to be turned.
  Workspace buffers_;
  int spare_ = 0;
  /// It needs the buffers to its end.
  std::unique_ptr<StreamWriter> stream_;
  Regrouper turner_;
  Regrouper placer_;
  /// The shape that those two are set for, and the same in the target's order.
  Shape shape_;
  Shape ordered_;
};

}  // namespace lockstep::detail

// Writes patches that were computed with their loops in another order than the target's.
#pragma once

#include "kernel/cpu/patch_writer.hpp"
#include "kernel/cpu/regrouper.hpp"
#include "kernel/cpu/workspace.hpp"

namespace lockstep::detail {

class TurningWriter {
 public:
  /// Slot k of the values is the slot order[k] of the patches. The rest is as for PatchWriter.
  TurningWriter(const Access& target, const Shape& loops, const Shape& patch_shape,
                const Slots& order, bool fresh);

  /// Where a patch's values can be computed in place, or null if they need a buffer.
  void* direct(const Patch& patch) const { return turns_ ? nullptr : writer_.direct(patch); }

  void write(const Patch& patch, const void* values);

 private:
  PatchWriter writer_;
  Slots order_;
  bool turns_;
  Regrouper regrouper_;
  Workspace turned_;
};

}  // namespace lockstep::detail

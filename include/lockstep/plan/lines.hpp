// An array as the lines that a reduction, a scan or a row kernel works along.
#pragma once

#include "lockstep/plan/plan.hpp"

namespace lockstep::detail {

/// A line runs through the `along_slots` in row-major order. The other slots are kept.
struct Lines {
  Shape shape;
  std::span<const Operand> sources;
  unsigned along_slots;

  /// The source that reads the most elements; null if none moves at all.
  const Operand* largest_source() const;
};

/// The shape without the given slots, or with extents of 1 there.
Shape reduced_shape(const Shape& shape, unsigned slots, bool keep);

/// The shape with extents of 1 in all other slots.
Shape line_shape(const Shape& shape, unsigned slots);

}  // namespace lockstep::detail

// An array as the lines that a reduction, a scan or a row kernel works along.
#pragma once

#include "lockstep/plan/plan.hpp"

namespace lockstep::detail {

/// The slots fall into three groups, each taken in row-major order: [outer][length][inner]. A line
/// is one choice of outer and inner.
struct Lines {
  Shape shape;
  std::span<const Operand> sources;
  unsigned along_slots;
  unsigned inner_slots;
  std::int64_t outer;
  std::int64_t length;
  std::int64_t inner;

  /// The inner slots are those after the last slot of the line, as in a dense result.
  static Lines in_place(const Shape& shape, std::span<const Operand> sources, unsigned along_slots);

  /// The inner slots are whichever trailing kept ones suit the sources' memory.
  static Lines for_reduction(const Shape& shape, std::span<const Operand> sources,
                             unsigned along_slots);

  /// The same lines with other trailing kept slots as the inner ones.
  Lines with_inner(unsigned slots) const;
  unsigned kept_slots() const { return ((1U << shape.rank) - 1) & ~along_slots; }

  /// Loops that visit the elements in [outer][length][inner] order.
  Plan sequence() const;

  /// The same, but no loop spans two groups. Where one loop serves each group, there are exactly
  /// three: inner, length and outer. Otherwise there is no such plan.
  std::optional<Plan> three_loops() const;
};

/// The shape without the given slots, or with extents of 1 there.
Shape reduced_shape(const Shape& shape, unsigned slots, bool keep);

/// The shape with extents of 1 in all other slots.
Shape line_shape(const Shape& shape, unsigned slots);

}  // namespace lockstep::detail

// The order in which a GPU visits the lines of a reduction, a scan or a row kernel.
//
// The kept slots make two flattened groups, so that an array is [outer][length][inner]. Which slot
// goes where follows memory, not the axes' order, and a Placement puts results where they belong.
#pragma once

#include "lockstep/kernel/gpu/evaluate.hpp"
#include "lockstep/plan/lines.hpp"

namespace lockstep::detail::gpu {

enum class LineUse : std::uint8_t { keep_shape, reduce, reduce_in_any_order };

LOCKSTEP_INLINE std::int64_t dot(const Row<std::int64_t, 3>& strides,
                                 const Row<std::int64_t, 3>& at) {
  return at[0] * strides[0] + at[1] * strides[1] + at[2] * strides[2];
}

LOCKSTEP_INLINE Row<std::int64_t, 3> dense_line_strides(std::int64_t inner, std::int64_t length) {
  return {{1, inner, inner * length}};
}

/// Coordinates (inner, place, outer) and the strides give a position, and that an offset.
struct Placement {
  LOCKSTEP_INLINE std::int64_t offset(std::int64_t position) const {
    auto rest = static_cast<std::uint32_t>(position);
    std::uint32_t sum = 0;
    LOCKSTEP_NO_UNROLL
    for (int loop = 0; loop < loops; ++loop) {
      const auto [outer, inner] = divmod(rest, extents[loop]);
      sum += inner * steps[loop];
      rest = outer;
    }
    return loops == 0 ? position : sum;
  }

  Row<std::int64_t, 3> strides;
  /// Where three strides cannot do it, a position is decoded over this many loops.
  int loops = 0;
  Row<Divisor<std::uint32_t>, max_rank> extents{};
  Row<std::uint32_t, max_rank> steps{};
};

/// In each member, slot 0 is inner, 1 is along the line, and 2 is outer.
struct LineLoops {
  static LineLoops of(const Lines& lines, LineUse use, int result_size);

  /// The same lines, read from a dense [outer][segments][inner] array.
  LineLoops of_totals(const void* totals, std::int64_t segments) const;

  LineUse use;
  int result_size;
  Slots extents;
  /// Visits the sources in [outer][length][inner] order.
  Plan plan;
  /// Whether the plan's loops are those three, with linear 32-bit addresses.
  bool is_plain;
  /// In bytes, of the first steps. The results' are 0 where their writes are too few to matter.
  Slots source_strides;
  Slots result_strides;
  Placement placement;
};

}  // namespace lockstep::detail::gpu

// The changes of coordinates that need terms. Each checks its arguments, rewrites the operands
// that had the given shape, and returns their new shape.
#pragma once

#include "lockstep/layout/operand.hpp"

namespace lockstep {

/// NumPy's modes. For 1 2 3, two places before: constant 0 0, edge 1 1, reflect 3 2,
/// symmetric 2 1, wrap 2 3.
enum class PadMode : std::uint8_t { constant, edge, reflect, symmetric, wrap };

namespace detail {

using Operands = std::span<Operand>;

/// At most one term an axis.
Shape pad_operands(Operands operands, const Shape& shape, std::span<const PadWidth> widths,
                   PadMode mode);

/// At most one term for each old axis but the last.
Shape reshape_operands(Operands operands, const Shape& shape, Integers extents);

/// At most one term an axis.
Shape tile_operands(Operands operands, const Shape& shape, Integers repeats);

// One term each.
Shape roll_operands(Operands operands, const Shape& shape, std::int64_t shift, std::int64_t axis);
Shape repeat_operands(Operands operands, const Shape& shape, std::int64_t repeats,
                      std::int64_t axis);

/// Puts the operands at `start` along one slot of a longer array. One term.
void place_operands(Operands operands, const Shape& shape, int slot, std::int64_t start,
                    const Shape& whole_shape);

/// Dense indices that are known to be in range, on the operands' device.
struct CheckedIndices {
  std::shared_ptr<const std::int64_t> table;
  Shape shape;
};

// One term each.
Shape take_operands(Operands operands, const Shape& shape, const CheckedIndices& indices, int slot);
Shape take_along_operands(Operands operands, const Shape& shape, const CheckedIndices& indices,
                          int slot);

void check_same_shapes(const char* operation, std::span<const Shape> shapes);

/// The shape of the parts joined along a slot.
Shape joined_shape(const char* operation, std::span<const Shape> parts, int slot);

}  // namespace detail
}  // namespace lockstep

#include "lockstep/layout/remap.hpp"

#include <algorithm>

#include "core/message.hpp"
#include "layout/substitution.hpp"
#include "lockstep/core/error.hpp"

namespace lockstep::detail {
namespace {

/// A coordinate that starts `before` places ahead of an axis, brought back into it.
Term outside_term(PadMode mode, Affine coordinate, std::int64_t before, std::int64_t extent) {
  coordinate.offset -= before;
  if (mode == PadMode::constant) {
    return {Rule::bound, coordinate, extent};
  }
  if (mode == PadMode::edge || extent == 1) {
    return {Rule::clamp, coordinate, extent};
  }
  const std::int64_t period = mode == PadMode::wrap        ? extent
                              : mode == PadMode::symmetric ? 2 * extent
                                                           : 2 * extent - 2;
  const std::int64_t mirror = mode == PadMode::wrap        ? 2 * period
                              : mode == PadMode::symmetric ? period - 1
                                                           : period;
  // Whole periods keep the argument from being negative.
  coordinate.offset += (before + period - 1) / period * period;
  return {Rule::fold, coordinate, period, mirror};
}

void extend(Substitution& change, int slot, PadMode mode, std::int64_t before,
            std::int64_t extent) {
  const Affine value = change.add(outside_term(mode, change.coordinate(slot), before, extent));
  change.set(slot, mode == PadMode::constant ? change.coordinate(slot, -before) : value);
}

std::int64_t repeated_extent(const char* operation, std::int64_t extent, std::int64_t repeats) {
  if (repeats < 0) {
    throw ValueError(message(operation, ": the count ", repeats, " is negative"));
  }
  if (extent != 0 && repeats > max_size / extent) {
    throw ShapeError(message(operation, ": ", repeats, " times extent ", extent,
                             " overflows the limit of 2^60 elements"));
  }
  return extent * repeats;
}

/// Whether an operand's address runs on from the end of `inner` into the next step of `outer`.
bool continues(const Operand& operand, int inner, std::int64_t inner_extent, int outer) {
  const auto smooth = [&](const Linear& linear) {
    return linear.runs_on(inner, inner_extent, outer);
  };
  return smooth(operand.address) &&
         (!operand.detour || std::ranges::all_of(operand.detour->terms, smooth, &Term::argument));
}

/// The row-major position, divided by `block`. It needs no term if an axis starts there.
Affine position_in_blocks(Substitution& change, const Shape& shape, std::int64_t block) {
  const Slots strides = dense_strides(shape);
  if (!std::ranges::contains(strides, block)) {
    return change.add({Rule::divide, {{.slopes = strides}, {}}, block});
  }
  Affine position;
  for (int slot = 0; slot < shape.rank; ++slot) {
    position.slopes[slot] = strides[slot] / block;
  }
  return position;
}

void reshape_operand(Operand& operand, const Shape& from, const Shape& to) {
  Substitution change(from, to);
  Affine position{{.slopes = dense_strides(to)}, {}};
  std::int64_t block = 1;
  for (int slot = 0, next = 1; slot < from.rank; slot = next++) {
    // The first slot of a run that the address crosses smoothly stands for all of it.
    std::int64_t extent = from.extents[slot];
    for (; next < from.rank && extent != 1 &&
           (from.extents[next] == 1 || continues(operand, slot, extent, next));
         ++next) {
      extent *= from.extents[next];
      change.set(next, {});
    }
    block *= extent;
    Affine outer = extent == 1          ? position
                   : block == to.size() ? Affine{}
                                        : position_in_blocks(change, to, block);
    position.add(outer, -extent);
    change.set(slot, std::exchange(position, std::move(outer)));
  }
  change.apply({&operand, 1});
}

}  // namespace

Shape pad_operands(Operands operands, const Shape& shape, std::span<const PadWidth> widths,
                   PadMode mode) {
  Shape padded = shape;
  for (int slot = 0; slot < shape.rank; ++slot) {
    const int axis = shape.rank - 1 - slot;
    const auto [before, after] = widths[static_cast<std::size_t>(axis)];
    const auto subject = [&] {
      return message("pad: the widths (", before, ", ", after, ") on axis ", axis);
    };
    if (before < 0 || after < 0) {
      throw ValueError(subject() + " must not be negative");
    }
    if (before > max_size || after > max_size) {
      throw ShapeError(subject() + " overflow the limit of 2^60 elements");
    }
    if (mode != PadMode::constant && shape.extents[slot] == 0 && before + after > 0) {
      throw ValueError(subject() + " have nothing to repeat: the axis is empty");
    }
    padded.extents[slot] += before + after;
  }
  check_size("pad", padded);
  Substitution change(shape, padded);
  for (int slot = 0; slot < shape.rank; ++slot) {
    if (padded.extents[slot] != shape.extents[slot]) {
      extend(change, slot, mode, widths[static_cast<std::size_t>(shape.rank - 1 - slot)].before,
             shape.extents[slot]);
    }
  }
  return change.apply(operands);
}

Shape reshape_operands(Operands operands, const Shape& shape, Integers extents) {
  const Shape reshaped = resolve_reshape(shape, extents);
  if (shape.size() == 0) {
    reindex(operands, AxisMap{});
    return reshaped;
  }
  for (Operand& operand : operands) {
    reshape_operand(operand, shape, reshaped);
  }
  return reshaped;
}

Shape tile_operands(Operands operands, const Shape& shape, Integers repeats) {
  Shape tiled{std::max(shape.rank, static_cast<int>(repeats.size())), shape.extents};
  for (int slot = 0; slot < std::ssize(repeats); ++slot) {
    tiled.extents[slot] = repeated_extent("tile", shape.extents[slot], repeats.rbegin()[slot]);
  }
  check_size("tile", tiled);
  Substitution change(shape, tiled);
  for (int slot = 0; slot < shape.rank; ++slot) {
    if (shape.extents[slot] > 1 && tiled.extents[slot] > shape.extents[slot]) {
      extend(change, slot, PadMode::wrap, 0, shape.extents[slot]);
    }
  }
  return change.apply(operands);
}

Shape roll_operands(Operands operands, const Shape& shape, std::int64_t shift, std::int64_t axis) {
  const int slot = slot_of("roll", axis, shape.rank);
  const std::int64_t extent = shape.extents[slot];
  Substitution change(shape, shape);
  if (extent > 1 && shift % extent != 0) {
    extend(change, slot, PadMode::wrap, (shift % extent + extent) % extent, extent);
  }
  return change.apply(operands);
}

Shape repeat_operands(Operands operands, const Shape& shape, std::int64_t repeats,
                      std::int64_t axis) {
  const int slot = slot_of("repeat", axis, shape.rank);
  Shape repeated = shape;
  repeated.extents[slot] = repeated_extent("repeat", shape.extents[slot], repeats);
  check_size("repeat", repeated);
  Substitution change(shape, repeated);
  if (repeats > 1 && shape.extents[slot] > 1) {
    change.set(slot, change.add({Rule::divide, change.coordinate(slot), repeats}));
  }
  return change.apply(operands);
}

void place_operands(Operands operands, const Shape& shape, int slot, std::int64_t start,
                    const Shape& whole_shape) {
  Substitution change(shape, whole_shape);
  extend(change, slot, PadMode::constant, start, shape.extents[slot]);
  change.apply(operands);
}

Shape take_operands(Operands operands, const Shape& shape, const CheckedIndices& indices,
                    int slot) {
  const int added = indices.shape.rank - 1;
  Shape taken{shape.rank + added};
  Affine position;
  const Slots strides = dense_strides(indices.shape);
  for (int at = 0; at < taken.rank; ++at) {
    const bool indexed = at >= slot && at <= slot + added;
    taken.extents[at] =
        indexed ? indices.shape.extents[at - slot] : shape.extents[at < slot ? at : at - added];
    position.slopes[at] = indexed ? strides[at - slot] : 0;
  }
  check_size("take", taken);
  Substitution change(shape, taken);
  for (int old_slot = slot + 1; old_slot < shape.rank; ++old_slot) {
    change.set(old_slot, change.coordinate(old_slot + added));
  }
  change.set(slot, change.add({Rule::gather, position, indices.shape.size(), 0, indices.table}));
  return change.apply(operands);
}

Shape take_along_operands(Operands operands, const Shape& shape, const CheckedIndices& indices,
                          int slot) {
  Shape taken = indices.shape;
  for (int at = 0; at < shape.rank; ++at) {
    if (at == slot || shape.extents[at] == 1) {
      continue;
    }
    if (taken.extents[at] != 1 && taken.extents[at] != shape.extents[at]) {
      throw ShapeError(message("take_along_axis: shape ", to_string(shape),
                               " and indices of shape ", to_string(indices.shape),
                               " differ on axis ", shape.rank - 1 - at));
    }
    taken.extents[at] = shape.extents[at];
  }
  check_size("take_along_axis", taken);
  Substitution change(shape, taken);
  const Affine position{{.slopes = dense_strides(indices.shape)}, {}};
  change.set(slot, change.add({Rule::gather, position, indices.shape.size(), 0, indices.table}));
  return change.apply(operands);
}

void check_same_shapes(const char* operation, std::span<const Shape> shapes) {
  for (const Shape& shape : shapes) {
    if (shape != shapes.front()) {
      throw ShapeError(message(operation, ": shapes ", to_string(shapes.front()), " and ",
                               to_string(shape), " differ"));
    }
  }
}

Shape joined_shape(const char* operation, std::span<const Shape> parts, int slot) {
  Shape joined = parts.front();
  for (const Shape& part : parts.subspan(1)) {
    Shape expected = joined;
    expected.extents[slot] = part.extents[slot];
    if (part != expected) {
      throw ShapeError(message(operation, ": shapes ", to_string(parts.front()), " and ",
                               to_string(part), " differ on an axis other than ",
                               part.rank - 1 - slot));
    }
    joined.extents[slot] += part.extents[slot];
    check_size(operation, joined);
  }
  return joined;
}

}  // namespace lockstep::detail

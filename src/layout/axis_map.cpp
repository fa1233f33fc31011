#include "lockstep/layout/axis_map.hpp"

#include <algorithm>
#include <bit>

#include "core/message.hpp"
#include "lockstep/core/error.hpp"

namespace lockstep::detail {
namespace {

constexpr std::int64_t bit(int slot) { return std::int64_t{1} << slot; }

void keep(AxisMap& map, const Shape& shape, int slot) {
  map.prepend(shape.extents[slot], bit(slot));
}

/// Python's clamping: a bound may lie one place past the end that the step heads for.
void keep_range(AxisMap& map, const Shape& shape, int slot, const Range& range) {
  if (range.step == 0) {
    throw ValueError(message("slice: the step on axis ", shape.rank - 1 - slot, " is zero"));
  }
  const std::int64_t extent = shape.extents[slot];
  const bool forward = range.step > 0;
  const std::int64_t low = forward ? 0 : -1;
  const std::int64_t high = forward ? extent : extent - 1;
  const auto resolve = [&](const std::optional<std::int64_t>& bound, std::int64_t omitted) {
    return bound ? std::clamp(*bound < 0 ? *bound + extent : *bound, low, high) : omitted;
  };
  const std::int64_t start = resolve(range.start, forward ? low : high);
  const std::int64_t distance = resolve(range.stop, forward ? high : low) - start;
  const bool empty = forward ? distance <= 0 : distance >= 0;
  map.origin[slot] = empty ? 0 : start;
  map.prepend(empty ? 0 : (distance - (forward ? 1 : -1)) / range.step + 1, bit(slot), range.step);
}

}  // namespace

void AxisMap::prepend(std::int64_t extent, std::int64_t old_slots, std::int64_t step) {
  shape.extents[shape.rank] = extent;
  moved[shape.rank] = old_slots;
  steps[shape.rank] = extent > 1 ? step : 0;
  ++shape.rank;
}

Linear AxisMap::operator()(const Linear& old) const {
  Linear result{.offset = old.at(origin, max_rank)};
  for (int slot = 0; slot < shape.rank; ++slot) {
    for (auto left = static_cast<unsigned>(moved[slot]); left != 0; left &= left - 1) {
      result.slopes[slot] =
          multiply_add(steps[slot], old.slopes[std::countr_zero(left)], result.slopes[slot]);
    }
  }
  return result;
}

AxisMap slice_map(const Shape& shape, std::span<const Subscript> subscripts) {
  using Kind = Subscript::Kind;
  int unnamed = shape.rank;
  bool has_ellipsis = false;
  for (const Subscript& subscript : subscripts) {
    unnamed -= subscript.kind == Kind::index || subscript.kind == Kind::range ? 1 : 0;
    has_ellipsis = has_ellipsis || subscript.kind == Kind::ellipsis;
  }
  AxisMap map;
  int slot = 0;
  const auto keep_unnamed = [&] {
    for (; unnamed > 0; --unnamed) {
      keep(map, shape, slot++);
    }
  };
  if (!has_ellipsis) {
    keep_unnamed();
  }
  for (auto subscript = subscripts.rbegin(); subscript != subscripts.rend(); ++subscript) {
    if (subscript->kind == Kind::index) {
      map.origin[slot] =
          checked_index(subscript->index, shape.rank - 1 - slot, shape.extents[slot]);
      ++slot;
    } else if (subscript->kind == Kind::range) {
      keep_range(map, shape, slot++, subscript->range);
    } else if (subscript->kind == Kind::new_axis) {
      map.prepend(1, 0);
    } else {
      keep_unnamed();
    }
  }
  return map;
}

AxisMap flip_map(const Shape& shape, unsigned slots) {
  AxisMap map;
  for (int slot = 0; slot < shape.rank; ++slot) {
    keep_range(map, shape, slot, step(has_slot(slots, slot) ? -1 : 1));
  }
  return map;
}

AxisMap transpose_map(const Shape& shape, Integers order) {
  slots_of("transpose", order, shape.rank);
  AxisMap map;
  for (auto axis = order.rbegin(); axis != order.rend(); ++axis) {
    keep(map, shape, slot_of("transpose", *axis, shape.rank));
  }
  return map;
}

AxisMap reverse_axes_map(const Shape& shape) {
  AxisMap map;
  for (int slot = shape.rank - 1; slot >= 0; --slot) {
    keep(map, shape, slot);
  }
  return map;
}

AxisMap moveaxis_map(const Shape& shape, std::int64_t source, std::int64_t destination) {
  const int from = slot_of("moveaxis", source, shape.rank);
  const int to = slot_of("moveaxis", destination, shape.rank);
  AxisMap map;
  for (int slot = 0; slot < shape.rank; ++slot) {
    const int among_others = slot > to ? slot - 1 : slot;
    keep(map, shape, slot == to ? from : among_others + (among_others >= from ? 1 : 0));
  }
  return map;
}

AxisMap broadcast_map(const Shape& shape, Integers extents) {
  const Shape wanted = make_shape("broadcast_to", extents);
  check_broadcast("broadcast_to", shape, wanted);
  AxisMap map;
  for (int slot = 0; slot < wanted.rank; ++slot) {
    map.prepend(wanted.extents[slot], bit(slot));
  }
  return map;
}

AxisMap squeeze_map(const Shape& shape, Integers axes) {
  const unsigned dropped = slots_of("squeeze", axes, shape.rank);
  AxisMap map;
  for (int slot = 0; slot < shape.rank; ++slot) {
    if (!has_slot(dropped, slot)) {
      keep(map, shape, slot);
    } else if (shape.extents[slot] != 1) {
      throw ShapeError(message("squeeze: axis ", shape.rank - 1 - slot, " of shape ",
                               to_string(shape), " does not have extent 1"));
    }
  }
  return map;
}

AxisMap expand_dims_map(const Shape& shape, Integers axes) {
  const int rank = shape.rank + static_cast<int>(axes.size());
  const unsigned added = slots_of("expand_dims", axes, rank);
  AxisMap map;
  for (int slot = 0, old_slot = 0; slot < rank; ++slot) {
    if (has_slot(added, slot)) {
      map.prepend(1, 0);
    } else {
      keep(map, shape, old_slot++);
    }
  }
  return map;
}

AxisMap diagonal_map(const Shape& shape, std::int64_t offset, std::int64_t first_axis,
                     std::int64_t second_axis) {
  const unsigned both = slots_of("diagonal", std::array{first_axis, second_axis}, shape.rank);
  const int row = slot_of("diagonal", first_axis, shape.rank);
  const int column = slot_of("diagonal", second_axis, shape.rank);
  AxisMap map;
  map.origin[row] = -std::clamp<std::int64_t>(offset, -shape.extents[row], 0);
  map.origin[column] = std::clamp<std::int64_t>(offset, 0, shape.extents[column]);
  map.prepend(
      std::min(shape.extents[row] - map.origin[row], shape.extents[column] - map.origin[column]),
      both);
  for (int slot = 0; slot < shape.rank; ++slot) {
    if (!has_slot(both, slot)) {
      keep(map, shape, slot);
    }
  }
  return map;
}

AxisMap sliding_window_map(const Shape& shape, Integers window, Integers axes) {
  slots_of("sliding_window", axes, shape.rank);
  Shape positions = shape;
  AxisMap map;
  for (std::size_t at = window.size(); at-- > 0;) {
    const int slot = slot_of("sliding_window", axes[at], shape.rank);
    if (window[at] < 0 || window[at] > shape.extents[slot]) {
      throw ShapeError(message("sliding_window: window ", to_string(window), " on axes ",
                               to_string(axes), " does not fit in shape ", to_string(shape)));
    }
    positions.extents[slot] -= window[at] - 1;
    map.prepend(window[at], bit(slot));
  }
  for (int slot = 0; slot < shape.rank; ++slot) {
    keep(map, positions, slot);
  }
  check_size("sliding_window", map.shape);
  return map;
}

}  // namespace lockstep::detail

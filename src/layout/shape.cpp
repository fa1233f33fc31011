#include "lockstep/layout/shape.hpp"

#include <algorithm>
#include <vector>

#include "core/message.hpp"
#include "lockstep/core/error.hpp"

namespace lockstep::detail {
namespace {

Shape unchecked_shape(Integers extents) {
  Shape shape{.rank = static_cast<int>(extents.size())};
  std::copy(extents.rbegin(), extents.rend(), shape.extents.begin());
  return shape;
}

}  // namespace

std::string to_string(Integers values) {
  std::string text;
  for (const std::int64_t value : values) {
    text += (text.empty() ? "" : ", ") + std::to_string(value);
  }
  return message('(', text, values.size() == 1 ? ",)" : ")");
}

std::string to_string(const Shape& shape) {
  return to_string(std::vector(shape.extents.rend() - shape.rank, shape.extents.rend()));
}

void check_size(const char* operation, const Shape& shape) {
  // An empty array's other extents count too: reducing or padding it would bring them to life.
  std::int64_t product = 1;
  for (int slot = 0; slot < shape.rank; ++slot) {
    if (shape.extents[slot] < 0) {
      throw ShapeError(message(operation, ": shape ", to_string(shape), " has a negative extent"));
    }
    const std::int64_t extent = std::max<std::int64_t>(shape.extents[slot], 1);
    if (__builtin_mul_overflow(product, extent, &product) || product > max_size) {
      throw ShapeError(message(operation, ": the size of shape ", to_string(shape),
                               " overflows the limit of 2^60 elements"));
    }
  }
}

Shape make_shape(const char* operation, Integers extents) {
  const Shape shape = unchecked_shape(extents);
  check_size(operation, shape);
  return shape;
}

int slot_of(const char* operation, std::int64_t axis, int rank) {
  if (axis < -rank || axis >= rank) {
    throw IndexError(message(operation, ": axis ", axis, " is out of range for rank ", rank));
  }
  return static_cast<int>(axis < 0 ? -1 - axis : rank - 1 - axis);
}

unsigned slots_of(const char* operation, Integers axes, int rank) {
  unsigned slots = 0;
  for (const std::int64_t axis : axes) {
    const unsigned bit = 1U << slot_of(operation, axis, rank);
    if ((slots & bit) != 0) {
      throw ValueError(message(operation, ": axis ", axis, " is repeated in ", to_string(axes)));
    }
    slots |= bit;
  }
  return slots;
}

Shape broadcast_shapes(const char* operation, const Shape& first, const Shape& second) {
  Shape both{.rank = std::max(first.rank, second.rank)};
  for (int slot = 0; slot < both.rank; ++slot) {
    both.extents[slot] = first.extents[slot] == 1 ? second.extents[slot] : first.extents[slot];
    if (second.extents[slot] != 1 && second.extents[slot] != both.extents[slot]) {
      throw ShapeError(message(operation, ": shapes ", to_string(first), " and ", to_string(second),
                               " do not broadcast together"));
    }
  }
  check_size(operation, both);
  return both;
}

void check_broadcast(const char* operation, const Shape& from, const Shape& to) {
  for (int slot = 0; slot < from.rank; ++slot) {
    if (from.extents[slot] != 1 && from.extents[slot] != to.extents[slot]) {
      throw ShapeError(message(operation, ": shape ", to_string(from),
                               " does not broadcast to shape ", to_string(to)));
    }
  }
}

Shape resolve_reshape(const Shape& from, Integers extents) {
  Shape shape = unchecked_shape(extents);
  const auto unknowns = std::ranges::count(extents, -1);
  if (unknowns > 1) {
    throw ShapeError(message("reshape: shape ", to_string(extents), " has more than one -1"));
  }
  auto* const unknown = std::ranges::find(shape.extents, -1);
  if (unknowns == 1) {
    *unknown = 1;
  }
  check_size("reshape", shape);
  const std::int64_t known = shape.size();
  if (unknowns == 1 && known != 0) {
    *unknown = from.size() / known;
  }
  if (shape.size() != from.size() || (unknowns == 1 && known == 0)) {
    throw ShapeError(message("reshape: the ", from.size(), " elements of shape ", to_string(from),
                             " do not fit shape ", to_string(extents)));
  }
  return shape;
}

Slots make_strides(const Shape& shape, Integers strides, std::size_t element_size) {
  Slots slots{};
  std::copy(strides.rbegin(), strides.rend(), slots.begin());
  std::int64_t room = max_size / static_cast<std::int64_t>(element_size);
  for (int slot = 0; slot < shape.rank; ++slot) {
    const std::int64_t steps = shape.extents[slot] - 1;
    if (steps <= 0) {
      slots[slot] = 0;
    } else if (slots[slot] > room / steps || slots[slot] < -room / steps) {
      throw ShapeError(message("view: the span of shape ", to_string(shape), " with strides ",
                               to_string(strides), " overflows the limit of 2^60 bytes"));
    }
    room -= std::abs(slots[slot]) * steps;
  }
  return slots;
}

void throw_index_error(const char* operation, std::int64_t index, int axis, std::int64_t extent) {
  throw IndexError(message(operation, ": index ", index, " is out of range for axis ", axis,
                           " with extent ", extent));
}

}  // namespace lockstep::detail

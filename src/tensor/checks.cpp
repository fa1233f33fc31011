// The checks and sizes behind the tensor layer.
#include <cmath>

#include "core/message.hpp"
#include "lockstep/tensor.hpp"

namespace lockstep::detail {

std::size_t byte_count(const Shape& shape, std::size_t element_size) {
  const auto size = static_cast<std::size_t>(shape.size());
  if (size > static_cast<std::size_t>(max_size) / element_size) {
    throw MemoryError(message("cannot allocate shape ", to_string(shape), " of ", element_size,
                              "-byte elements: it overflows the limit of 2^60 bytes"));
  }
  return size * element_size;
}

void throw_moved_from() { throw ValueError("a tensor of rank 0 was used after it was moved from"); }

void throw_not_one_element(const Shape& shape) {
  throw ShapeError(message("item: shape ", to_string(shape), " has ", shape.size(),
                           " elements, not exactly one"));
}

void throw_nothing_to_reduce(const char* operation, const Shape& shape, unsigned slots) {
  int slot = 0;
  while (!has_slot(slots, slot) || shape.extents[slot] != 0) {
    ++slot;
  }
  throw ValueError(message(operation, ": axis ", shape.rank - 1 - slot, " of shape ",
                           to_string(shape), " is empty, so there is nothing to choose from"));
}

void throw_empty_range(const std::string& low, const std::string& high) {
  throw ValueError(message("integers: there is none from ", low, " up to ", high));
}

void check_one_for_each_place(const char* what, const Shape& given, std::int64_t length) {
  if (given.size() != length) {
    throw ShapeError(message("layer_norm: the ", what, " have shape ", to_string(given),
                             ", but the axis has extent ", length));
  }
}

void check_pointer(const void* data, const Shape& shape, std::size_t alignment) {
  if (data == nullptr && shape.size() != 0) {
    throw ValueError(message("view: a null pointer cannot hold shape ", to_string(shape)));
  }
  if (reinterpret_cast<std::uintptr_t>(data) % alignment != 0) {
    throw ValueError(message("view: ", data, " is not aligned to ", alignment, " bytes"));
  }
}

std::int64_t arange_size(std::int64_t start, std::int64_t stop, std::int64_t step) {
  if (step == 0) {
    throw ValueError("arange: the step is zero");
  }
  if (step > 0 ? stop <= start : stop >= start) {
    return 0;
  }
  const auto magnitude = [&](std::uint64_t value) { return step > 0 ? value : 0 - value; };
  const std::uint64_t distance =
      magnitude(static_cast<std::uint64_t>(stop) - static_cast<std::uint64_t>(start));
  return AnyInteger((distance - 1) / magnitude(static_cast<std::uint64_t>(step)) + 1);
}

std::int64_t arange_size(double start, double stop, double step) {
  const DefaultEnvironment guard;
  const volatile double steps = std::ceil((stop - start) / step);
  if (step == 0 || !(steps <= static_cast<double>(max_size))) {
    throw ValueError(message("arange: ", start, " to ", stop, " in steps of ", step,
                             " has no size within the limit of 2^60 elements"));
  }
  return steps > 0 ? static_cast<std::int64_t>(steps) : 0;
}

double spacing(double first, double last, std::int64_t steps) {
  const DefaultEnvironment guard;
  const volatile double distance = last - first;
  const volatile double result = distance / static_cast<double>(steps);
  return result;
}

std::uint64_t checksum_of(const void* data, std::int64_t count, int element_size) {
  std::uint64_t sum = 0;
  for (std::int64_t at = 0; at < count; ++at) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, static_cast<const char*>(data) + at * element_size,
                static_cast<std::size_t>(element_size));
    bits += 0x9e3779b97f4a7c15U * static_cast<std::uint64_t>(at + 1);
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    sum += bits ^ bits >> 31;
  }
  return sum;
}

}  // namespace lockstep::detail

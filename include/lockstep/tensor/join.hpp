// concatenate and stack of a number of arrays that is known only at run time. These copy.
#pragma once

#include <vector>

#include "lockstep/core/error.hpp"
#include "lockstep/expr/join.hpp"
#include "lockstep/tensor/tensor.hpp"

namespace lockstep {
namespace detail {

template <class A>
std::vector<Shape> shapes_of(const char* operation, const std::vector<A>& parts) {
  if (parts.empty()) {
    throw ValueError(std::string(operation) + ": there are no arrays to join");
  }
  std::vector<Shape> shapes;
  shapes.reserve(parts.size());
  for (const A& part : parts) {
    shapes.push_back(part.dimensions());
  }
  return shapes;
}

}  // namespace detail

template <detail::Array A>
auto concatenate(const std::vector<A>& parts, detail::AnyInteger axis = 0) {
  const int slot = detail::slot_of("concatenate", axis, A::rank);
  const detail::Shape shape =
      detail::joined_shape("concatenate", detail::shapes_of("concatenate", parts), slot);
  Tensor<detail::ElementOf<A>, A::rank, detail::DeviceOf<A>> joined(shape, parts[0].device());
  std::int64_t start = 0;
  for (const A& part : parts) {
    const std::int64_t end = start + part.dimensions().extents[slot];
    moveaxis(moveaxis(joined, axis, 0)(range(start, end)), 0, axis) = part;
    start = end;
  }
  return joined;
}

template <detail::Array A>
auto stack(const std::vector<A>& parts, detail::AnyInteger axis = 0) {
  detail::check_same_shapes("stack", detail::shapes_of("stack", parts));
  detail::slot_of("stack", axis, A::rank + 1);
  std::vector<decltype(expand_dims(parts[0], axis.value))> expanded;
  expanded.reserve(parts.size());
  for (const A& part : parts) {
    expanded.push_back(expand_dims(part, axis.value));
  }
  return concatenate(expanded, axis);
}

}  // namespace lockstep

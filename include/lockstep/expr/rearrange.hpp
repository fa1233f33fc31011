// The operations that only change strides. A tensor or a view gives a writable view, and an
// expression gives an expression.
#pragma once

#include "lockstep/expr/expression.hpp"

namespace lockstep {

/// Reverses every axis.
template <detail::Array A>
auto flip(A&& array) {
  return array.template reindexed<detail::rank_of<A>>(detail::flip_map(array.dimensions(), ~0U));
}

template <detail::Array A, Integer T, std::size_t Count>
auto flip(A&& array, const std::array<T, Count>& axes) {
  const unsigned slots =
      detail::slots_of("flip", detail::IntegerList<Count>(axes), detail::rank_of<A>);
  return array.template reindexed<detail::rank_of<A>>(detail::flip_map(array.dimensions(), slots));
}
LOCKSTEP_ALSO_BRACED(flip)

/// Reverses the order of the axes.
template <detail::Array A>
auto transpose(A&& array) {
  return array.template reindexed<detail::rank_of<A>>(detail::reverse_axes_map(array.dimensions()));
}

/// Axis k of the result is axis order[k] of the array.
template <detail::Array A>
auto transpose(A&& array, const detail::AxisOrder<detail::rank_of<A>>& order) {
  return array.template reindexed<detail::rank_of<A>>(
      detail::transpose_map(array.dimensions(), order));
}

template <detail::Array A>
auto moveaxis(A&& array, detail::AnyInteger source, detail::AnyInteger destination) {
  return array.template reindexed<detail::rank_of<A>>(
      detail::moveaxis_map(array.dimensions(), source, destination));
}

/// Read-only.
template <detail::Array A, Integer T, std::size_t Rank>
  requires(Rank >= detail::rank_of<A>)
auto broadcast_to(const A& array, const std::array<T, Rank>& shape) {
  return array.read_only().template reindexed<Rank>(
      detail::broadcast_map(array.dimensions(), detail::IntegerList<Rank>(shape)));
}
LOCKSTEP_ALSO_BRACED(broadcast_to)

/// Removes axes of extent 1.
template <detail::Array A, Integer T, std::size_t Count>
  requires(Count <= detail::rank_of<A>)
auto squeeze(A&& array, const std::array<T, Count>& axes) {
  return array.template reindexed<detail::rank_of<A> - Count>(
      detail::squeeze_map(array.dimensions(), detail::IntegerList<Count>(axes)));
}
LOCKSTEP_ALSO_BRACED(squeeze)

/// Adds axes of extent 1, at these positions of the result.
template <detail::Array A, Integer T, std::size_t Count>
auto expand_dims(A&& array, const std::array<T, Count>& axes) {
  return array.template reindexed<detail::rank_of<A> + Count>(
      detail::expand_dims_map(array.dimensions(), detail::IntegerList<Count>(axes)));
}
LOCKSTEP_ALSO_BRACED(expand_dims)

/// The elements (i, i + offset) of two axes, as a new last axis.
template <detail::Array A>
  requires(detail::rank_of<A> >= 2)
auto diagonal(A&& array, detail::AnyInteger offset = 0, detail::AnyInteger first_axis = 0,
              detail::AnyInteger second_axis = 1) {
  return array.template reindexed<detail::rank_of<A> - 1>(
      detail::diagonal_map(array.dimensions(), offset, first_axis, second_axis));
}

/// Every position of a window over the given axes; the window's own axes come last. Read-only.
template <detail::Array A, Integer T, std::size_t Count>
  requires(Count <= detail::rank_of<A>)
auto sliding_window(const A& array, const std::array<T, Count>& window,
                    const detail::IntegerList<static_cast<int>(Count)>& axes) {
  return array.read_only().template reindexed<detail::rank_of<A> + Count, true>(
      detail::sliding_window_map(array.dimensions(), detail::IntegerList<Count>(window), axes));
}

template <detail::Array A, std::size_t Count>
auto sliding_window(const A& array, detail::Braced<Count> window,
                    const detail::IntegerList<static_cast<int>(Count)>& axes) {
  return sliding_window(array, detail::to_array(window), axes);
}

/// Over the last axes.
template <detail::Array A, Integer T, std::size_t Count>
  requires(Count <= detail::rank_of<A>)
auto sliding_window(const A& array, const std::array<T, Count>& window) {
  std::array<std::int64_t, Count> axes{};
  for (std::size_t at = 0; at != Count; ++at) {
    axes[at] = static_cast<std::int64_t>(at - Count);
  }
  return sliding_window(array, window, axes);
}
LOCKSTEP_ALSO_BRACED(sliding_window)

}  // namespace lockstep

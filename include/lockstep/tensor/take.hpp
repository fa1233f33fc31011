// Indexing by an array of integers. The indices are read and checked at the call, which waits for
// the device; the result is a lazy expression like any other.
#pragma once

#include "lockstep/tensor/reductions.hpp"
#include "lockstep/tensor/transfer.hpp"

namespace lockstep {
namespace detail {

template <class Indices, class A>
concept IndicesFor = Array<Indices> && Integer<ElementOf<Indices>> && Combinable<A, Indices>;

/// Counts a negative index from the end. One that is out of range stays so.
struct FromStart {
  std::int64_t extent;

  template <class P>
  LOCKSTEP_INLINE P operator()(const P& index) const {
    return where((index < 0) & (index >= -extent), index + extent, index);
  }
};

template <class A, class Indices>
CheckedIndices check_indices(const char* operation, const A& array, const Indices& indices,
                             int slot) {
  DeviceOf<A>::join(operation, array.device(), indices.device());
  const std::int64_t extent = array.dimensions().extents[slot];
  const auto wide =
      combine<std::int64_t>(operation, formula_as<std::int64_t, true>(operation, indices), indices);
  const auto table = eval(lockstep::map(FromStart{extent}, wide));
  if (table.size() != 0) {
    // As unsigned numbers, the negative ones are the largest.
    const auto worst =
        static_cast<std::int64_t>(item(max(cast<std::uint64_t>(reshape(table, -1)))));
    if (worst < 0 || worst >= extent) {
      throw_index_error(operation, worst, rank_of<A> - 1 - slot, extent);
    }
  }
  return {{table.owner(), table.data()}, table.dimensions()};
}

}  // namespace detail

/// Replaces an axis by the axes of `indices`.
template <detail::Array A, detail::IndicesFor<A> Indices>
  requires(detail::rank_of<A> > 0)
auto take(const A& array, const Indices& indices, detail::AnyInteger axis) {
  const int slot = detail::slot_of("take", axis, detail::rank_of<A>);
  const detail::CheckedIndices checked = detail::check_indices("take", array, indices, slot);
  return detail::remapped<detail::rank_of<A> + detail::rank_of<Indices> - 1, 1>(
      array, [&](detail::Operands operands, const detail::Shape& shape) {
        return take_operands(operands, shape, checked, slot);
      });
}

/// From the flattened array.
template <detail::Array A, detail::IndicesFor<A> Indices>
auto take(const A& array, const Indices& indices) {
  return take(reshape(array, -1), indices, 0);
}

/// Picks along an axis with one index for each result; the other axes broadcast.
template <detail::Array A, detail::IndicesFor<A> Indices>
  requires(detail::rank_of<A> == detail::rank_of<Indices>)
auto take_along_axis(const A& array, const Indices& indices, detail::AnyInteger axis) {
  const int slot = detail::slot_of("take_along_axis", axis, detail::rank_of<A>);
  const detail::CheckedIndices checked =
      detail::check_indices("take_along_axis", array, indices, slot);
  return detail::remapped<detail::rank_of<A>, 1>(
      array, [&](detail::Operands operands, const detail::Shape& shape) {
        return take_along_operands(operands, shape, checked, slot);
      });
}

}  // namespace lockstep

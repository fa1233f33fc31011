// The operations that strides cannot express. Each gives a read-only expression.
#pragma once

#include "lockstep/expr/elementwise.hpp"
#include "lockstep/layout/remap.hpp"

namespace lockstep {
namespace detail {

/// `change` rewrites the operands, adding at most `Terms` terms, and returns the new shape.
template <int Rank, int Terms, bool Remaps = true, class A, class Change>
auto remapped(A&& array, Change change) {
  return rewritten<Rank, with_terms(indexing_of<A>, Terms, Remaps)>(std::forward<A>(array), change);
}

/// True throughout an array's shape, and false wherever a later change adds a bound that fails.
template <Array A>
auto presence(const A& array) {
  return from_leaf<Present, rank_of<A>>(true_operand(), array.dimensions(), array.device());
}

template <bool Remaps, class A, class T>
auto padded(A&& array, std::span<const PadWidth> widths, PadMode mode, T fill) {
  // Where nothing is computed, the operand itself can supply the fill.
  constexpr bool is_plain =
      !is_boxed(indexing_of<A>) && std::same_as<FormulaOf<A>, Load<BitsOrValue<T>>>;
  const auto extended = [&]<class Inner>(Inner&& inner) {
    return remapped<rank_of<A>, rank_of<A>, Remaps>(
        std::forward<Inner>(inner), [&](Operands operands, const Shape& shape) {
          if (is_plain) {
            operands[0].fill = __builtin_bit_cast(UnsignedOfSize<sizeof(T)>, fill);
          }
          return pad_operands(operands, shape, widths, mode);
        });
  };
  if constexpr (is_plain) {
    return extended(std::forward<A>(array));
  } else {
    auto inside = extended(presence(array));
    return lockstep::where(std::move(inside), extended(std::forward<A>(array)), fill);
  }
}

}  // namespace detail

/// Surrounds an array with a value. `widths` is one width, {before, after}, or a pair an axis.
template <detail::Array A, Storable Fill = bool>
auto pad(A&& array, const detail::PadWidths<detail::rank_of<A>>& widths, Fill fill = false) {
  using T = detail::Canonical<detail::ElementOf<A>>;
  return detail::padded<false>(std::forward<A>(array), widths.widths, PadMode::constant,
                               detail::number_as<T>("pad", fill));
}

/// Surrounds an array with its own elements, or with zeros for PadMode::constant.
template <detail::Array A>
auto pad(A&& array, const detail::PadWidths<detail::rank_of<A>>& widths, PadMode mode) {
  return detail::padded<true>(std::forward<A>(array), widths.widths, mode,
                              detail::Canonical<detail::ElementOf<A>>{});
}

/// The same elements in row-major order. One extent may be -1. A tensor gives a writable view.
template <detail::Array A, Integer T, std::size_t Rank>
auto reshape(A&& array, const std::array<T, Rank>& shape) {
  const detail::IntegerList<Rank> extents(shape);
  if constexpr (requires { array.template reshaped<Rank>(extents); }) {
    return array.template reshaped<Rank>(extents);
  } else {
    constexpr int terms = detail::rank_of<A> > 1 ? detail::rank_of<A> - 1 : 0;
    return detail::remapped<Rank, terms>(
        std::forward<A>(array), [&](detail::Operands operands, const detail::Shape& old_shape) {
          return reshape_operands(operands, old_shape, extents);
        });
  }
}
LOCKSTEP_ALSO_BRACED(reshape)

/// Repeats the whole array along each of the last axes.
template <detail::Array A, Integer T, std::size_t Count>
auto tile(A&& array, const std::array<T, Count>& repeats) {
  constexpr int rank = detail::highest<detail::rank_of<A>, Count>;
  return detail::remapped<rank, Count>(
      std::forward<A>(array), [&](detail::Operands operands, const detail::Shape& shape) {
        return tile_operands(operands, shape, detail::IntegerList<Count>(repeats));
      });
}
LOCKSTEP_ALSO_BRACED(tile)

/// Repeats each element along an axis.
template <detail::Array A>
auto repeat(A&& array, detail::AnyInteger repeats, detail::AnyInteger axis) {
  return detail::remapped<detail::rank_of<A>, 1>(
      std::forward<A>(array), [&](detail::Operands operands, const detail::Shape& shape) {
        return repeat_operands(operands, shape, repeats, axis);
      });
}

/// Flattens the array first.
template <detail::Array A>
auto repeat(A&& array, detail::AnyInteger repeats) {
  return repeat(reshape(std::forward<A>(array), -1), repeats, 0);
}

/// Moves elements `shift` places along an axis; those that leave one end enter at the other.
template <detail::Array A>
auto roll(A&& array, detail::AnyInteger shift, detail::AnyInteger axis) {
  return detail::remapped<detail::rank_of<A>, 1>(
      std::forward<A>(array), [&](detail::Operands operands, const detail::Shape& shape) {
        return roll_operands(operands, shape, shift, axis);
      });
}

/// Rolls the flattened array, and restores its shape.
template <detail::Array A>
auto roll(const A& array, detail::AnyInteger shift) {
  return reshape(roll(reshape(array, -1), shift, 0), array.shape());
}

}  // namespace lockstep

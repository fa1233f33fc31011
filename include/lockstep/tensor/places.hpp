// argmin and argmax: the first place that holds the extreme, or a NaN, counted in row-major order
// over the axes.
#pragma once

#include "lockstep/kernel/rank.hpp"
#include "lockstep/tensor/reductions.hpp"

namespace lockstep {
namespace detail {

/// A 32-bit rank above its place, as one key that is greatest for the answer.
template <bool Largest>
struct KeyOfPlace : Operation<2, Domain::anything> {
  static constexpr const char* name = "key";

  template <class P, class Place>
  LOCKSTEP_INLINE auto operator()(const P& value, const Place& place) const {
    return cast_lanes<std::int64_t>(rank_for_extreme<Largest>(value)) << 32 | (place ^ 0xffffffff);
  }
};

/// Keeps the greatest key, and gives its place.
struct GreatestKey : function::maximum {
  template <class P>
  static LOCKSTEP_INLINE P finish(const P& key) {
    return ~key & 0xffffffff;
  }
};

struct IsOrIsNan {
  template <class P>
  LOCKSTEP_INLINE auto operator()(const P& value, const P& extreme) const {
    return (value == extreme) | isnan(value);
  }
};

template <bool Largest>
struct PlaceOfExtreme {
  static constexpr const char* name = Largest ? "argmax" : "argmin";

  template <class A, int Rank>
  auto operator()(const A& array, Axes<Rank> axes) const {
    if constexpr (DeviceOf<A>::is_host) {
      return by_cpu_kernel(array, axes);
    } else {
      return by_reductions(array, axes);
    }
  }

  template <class A, int Rank>
  static auto by_cpu_kernel(const A& array, Axes<Rank> axes) {
    using T = Ranked<Computable<ElementOf<A>>>;
    const Shape& shape = array.dimensions();
    if (axes.length(shape) == 0) {
      throw_nothing_to_reduce(name, shape, axes.slots);
    }
    Tensor<std::int64_t, Rank, DeviceOf<A>> places(axes.result_shape(shape), array.device());
    if (shape.size() != 0) {
      const auto& operands = array.operands();
      const auto formula = mark_twins(formula_as<T>(name, array), operands.data());
      cpu_place_of_extreme<T, Largest>(make_producer(formula), {shape, operands, axes.slots},
                                       places.data(), array.device().threads());
    }
    return places;
  }

  /// One pass where a rank and a place fit one key, and otherwise two.
  template <class A, int Rank>
  static auto by_reductions(const A& array, Axes<Rank> axes) {
    const auto place =
        counter<rank_of<A>>(line_shape(array.dimensions(), axes.slots), array.device());
    using Value = Computable<ElementOf<A>>;
    if constexpr (sizeof(Value) <= 4) {
      if (axes.length(array.dimensions()) <= std::int64_t{1} << 32) {
        const auto key = make_apply<std::int64_t>(
            KeyOfPlace<Largest>{}, formula_as<Ranked<Value>>(name, array), place.formula());
        return reduce_lines<std::int64_t>(
            name, combine<std::int64_t>(name, key, array, place), axes,
            Monoid<std::int64_t, GreatestKey>{{}, lowest<std::int64_t>}, std::nullopt);
      }
    }
    const auto extreme = Extreme<Largest, false, false>{}(array, axes.kept(array), name);
    const auto first_where = [&](const auto& found) {
      return Least{}(where(found, place, largest<std::int64_t>), axes);
    };
    if constexpr (Real<Value>) {
      // Only a line that has a NaN has NaN as its extreme.
      return first_where(lockstep::map(IsOrIsNan{}, array, extreme));
    } else {
      return first_where(array == extreme);
    }
  }
};

}  // namespace detail

LOCKSTEP_REDUCTION(argmin, detail::PlaceOfExtreme<false>)
LOCKSTEP_REDUCTION(argmax, detail::PlaceOfExtreme<true>)

}  // namespace lockstep

// concatenate and stack of a fixed number of arrays: lazy, and fused like any other expression.
#pragma once

#include <tuple>

#include "lockstep/expr/rearrange.hpp"
#include "lockstep/expr/remap.hpp"

namespace lockstep {
namespace detail {

/// Each part is placed in the whole shape, and chosen wherever it is present.
template <class T, class First, class... Rest>
auto placed(const Shape& joined, int slot, std::int64_t start, const First& first,
            const Rest&... rest) {
  const auto place = [&](const auto& part) {
    return remapped<rank_of<First>, 1, false>(part, [&](Operands operands, const Shape& shape) {
      place_operands(operands, shape, slot, start, joined);
      return joined;
    });
  };
  if constexpr (sizeof...(Rest) == 0) {
    return place(cast<T>(first));
  } else {
    const auto inside = place(presence(first));
    const auto here = place(cast<T>(first));
    const auto later = placed<T>(joined, slot, start + first.dimensions().extents[slot], rest...);
    if constexpr (Half<T>) {
      // Choosing between bits keeps them as they are.
      return combine<T>("concatenate",
                        make_apply<std::uint16_t>(function::where{}, inside.formula(),
                                                  here.formula(), later.formula()),
                        inside, here, later);
    } else {
      return where(inside, here, later);
    }
  }
}

template <class... Parts>
concept Joinable = (Array<Parts> && ...) && Combinable<Parts...> &&
                   ((rank_of<Parts> == rank_of<LeadOf<Parts...>>) && ...);

template <class... Parts>
auto join(const char* operation, std::int64_t axis, const Parts&... parts) {
  const std::array shapes{parts.dimensions()...};
  const int slot = slot_of(operation, axis, shapes[0].rank);
  using T = StoredResult<Promote<Computable<ElementOf<Parts>>...>, Parts...>;
  return placed<T>(joined_shape(operation, shapes, slot), slot, 0, parts...);
}

/// Calls use(axis, parts...), where the axis is the last argument if that is an integer, else 0.
template <class Use, class... Arguments>
auto with_axis_first(Use use, const Arguments&... arguments) {
  const auto all = std::tie(arguments...);
  constexpr std::size_t last = sizeof...(Arguments) - 1;
  if constexpr (Integer<std::tuple_element_t<last, std::tuple<Arguments...>>>) {
    return [&]<std::size_t... Part>(std::index_sequence<Part...>) {
      return use(AnyInteger(std::get<last>(all)), std::get<Part>(all)...);
    }(std::make_index_sequence<last>{});
  } else {
    return use(AnyInteger(0), arguments...);
  }
}

}  // namespace detail

/// concatenate(a, b, ..., axis): joins arrays of one rank along an axis, by default the first.
template <detail::Array First, class... Rest>
auto concatenate(const First& first, const Rest&... rest) {
  return detail::with_axis_first(
      []<class... Parts>(std::int64_t axis, const Parts&... parts) {
        static_assert(detail::Joinable<Parts...>,
                      "concatenate takes arrays of one rank and device");
        return detail::join("concatenate", axis, parts...);
      },
      first, rest...);
}

/// stack(a, b, ..., axis): joins arrays of one shape along a new axis, by default the first.
template <detail::Array First, class... Rest>
auto stack(const First& first, const Rest&... rest) {
  return detail::with_axis_first(
      []<class... Parts>(std::int64_t axis, const Parts&... parts) {
        static_assert(detail::Joinable<Parts...>, "stack takes arrays of one rank and device");
        detail::check_same_shapes("stack", std::array{parts.dimensions()...});
        detail::slot_of("stack", axis, detail::rank_of<First> + 1);
        return detail::join("stack", axis, expand_dims(parts, axis)...);
      },
      first, rest...);
}

}  // namespace lockstep

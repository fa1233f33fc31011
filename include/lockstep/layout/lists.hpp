// The braced lists that users write for shapes, axes and pad widths.
#pragma once

#include <utility>

#include "lockstep/core/element.hpp"
#include "lockstep/layout/shape.hpp"

namespace lockstep::detail {

/// An integer of any type. An unsigned one that has wrapped below zero stays out of range.
struct AnyInteger {
  template <Integer T>
  constexpr AnyInteger(T given)
      : value(std::is_unsigned_v<T> && static_cast<std::int64_t>(given) < 0
                  ? largest<std::int64_t>
                  : static_cast<std::int64_t>(given)) {}
  constexpr operator std::int64_t() const { return value; }
  std::int64_t value;
};

template <std::size_t Count>
using Braced = const AnyInteger (&)[Count];

/// Exactly Count integers: a shorter list does not compile.
template <int Count>
struct IntegerList {
  template <Integer... T>
    requires(sizeof...(T) == Count)
  constexpr IntegerList(T... given) : values{AnyInteger(given)...} {}

  template <class T>
    requires std::convertible_to<T, AnyInteger>
  constexpr IntegerList(const std::array<T, static_cast<std::size_t>(Count)>& given) {
    for (std::size_t at = 0; at != values.size(); ++at) {
      values[at] = AnyInteger(given[at]);
    }
  }

  constexpr operator Integers() const { return values; }
  std::array<std::int64_t, Count> values{};
};

template <std::size_t Count>
constexpr std::array<std::int64_t, Count> to_array(Braced<Count> given) {
  std::array<std::int64_t, Count> values{};
  for (std::size_t at = 0; at < Count; ++at) {
    values[at] = given[at];
  }
  return values;
}

/// Constrained here too, since clang 19 forms a return type before it checks constraints.
template <Integer T>
constexpr std::array<T, 1> to_array(T only) {
  return {only};
}

struct PadWidth {
  constexpr PadWidth(AnyInteger at_start, AnyInteger at_end) : before(at_start), after(at_end) {}
  std::int64_t before;
  std::int64_t after;
};

template <class Axes>
struct PadWidthsOf;

/// One width, one (before, after) for all axes, or one (before, after) for each.
template <int... Axis>
struct PadWidthsOf<std::integer_sequence<int, Axis...>> {
  template <int>
  using ForAxis = PadWidth;

  template <Integer T>
  constexpr PadWidthsOf(T width) : PadWidthsOf(width, width) {}

  template <Integer Before, Integer After>
  constexpr PadWidthsOf([[maybe_unused]] Before before, [[maybe_unused]] After after)
      : widths{ForAxis<Axis>(before, after)...} {}

  constexpr PadWidthsOf(ForAxis<Axis>... given) : widths{given...} {}

  template <Integer T>
  constexpr PadWidthsOf(const std::array<std::array<T, 2>, sizeof...(Axis)>& given)
      : widths{PadWidth(given[Axis][0], given[Axis][1])...} {}

  std::array<PadWidth, sizeof...(Axis)> widths;
};

// For parameters whose rank is another argument's. Without type_identity_t, clang 22 tries to
// deduce it from theirs too, and refuses any that needs converting.
template <int Rank>
using PadWidths = std::type_identity_t<PadWidthsOf<std::make_integer_sequence<int, Rank>>>;
template <int Rank>
using AxisOrder = std::type_identity_t<IntegerList<Rank>>;

}  // namespace lockstep::detail

// Lets a function whose second parameter is a std::array of integers take braces or one integer.
#define LOCKSTEP_ALSO_BRACED(name)                                                                 \
  template <class First, std::size_t Count, class... Rest>                                         \
  auto name(First&& first, ::lockstep::detail::Braced<Count> list, const Rest&... rest)            \
      -> decltype(name(std::forward<First>(first), ::lockstep::detail::to_array(list), rest...)) { \
    return name(std::forward<First>(first), ::lockstep::detail::to_array(list), rest...);          \
  }                                                                                                \
  template <class First, ::lockstep::Integer Only, class... Rest>                                  \
  auto name(First&& first, Only only, const Rest&... rest)                                         \
      -> decltype(name(std::forward<First>(first), ::lockstep::detail::to_array(only), rest...)) { \
    return name(std::forward<First>(first), ::lockstep::detail::to_array(only), rest...);          \
  }

// What can stand between the parentheses of x(...).
#pragma once

#include <optional>

#include "lockstep/layout/lists.hpp"

namespace lockstep {

/// An omitted bound, like Python's None.
inline constexpr struct None {
} none;

/// Python's start:stop:step.
struct Range {
  std::optional<std::int64_t> start;
  std::optional<std::int64_t> stop;
  std::int64_t step = 1;
};

inline constexpr Range whole;

inline constexpr struct Ellipsis {
} ellipsis;

inline constexpr struct NewAxis {
} newaxis;

namespace detail {

struct Bound {
  constexpr Bound(None /*omitted*/) {}
  template <Integer T>
  constexpr Bound(T given) : value(AnyInteger(given).value) {}
  std::optional<std::int64_t> value;
};

struct Subscript {
  enum class Kind : std::uint8_t { index, range, ellipsis, new_axis };

  template <Integer T>
  constexpr Subscript(T given) : kind(Kind::index), index(AnyInteger(given)) {}
  constexpr Subscript(const Range& given) : kind(Kind::range), range(given) {}
  constexpr Subscript(Ellipsis /*marker*/) : kind(Kind::ellipsis) {}
  constexpr Subscript(NewAxis /*marker*/) : kind(Kind::new_axis) {}

  Kind kind;
  std::int64_t index = 0;
  Range range;
};

template <class Wanted, class... Given>
inline constexpr int count_of = (0 + ... + (std::same_as<Given, Wanted> ? 1 : 0));

template <class... Given>
inline constexpr int index_count = (0 + ... + (Integer<Given> ? 1 : 0));

template <int Rank, class... Given>
inline constexpr int sliced_rank = Rank - index_count<Given...> + count_of<NewAxis, Given...>;

/// No more indices and ranges than axes, and at most one ellipsis.
template <int Rank, class... Given>
concept Subscripts = (std::convertible_to<Given, Subscript> && ...) &&
                     index_count<Given...> + count_of<Range, Given...> <= Rank &&
                     count_of<Ellipsis, Given...> <= 1 && sliced_rank<Rank, Given...> <= max_rank;

template <int Rank, class... Given>
concept OneIndexPerAxis = sizeof...(Given) == Rank && (Integer<Given> && ...);

}  // namespace detail

constexpr Range range(detail::Bound start, detail::Bound stop, detail::AnyInteger step = 1) {
  return {start.value, stop.value, step};
}

/// Python's ::step.
constexpr Range step(detail::AnyInteger step) { return range(none, none, step); }

}  // namespace lockstep

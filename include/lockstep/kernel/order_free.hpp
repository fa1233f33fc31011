#pragma once

#include "lockstep/expr/formula.hpp"

namespace lockstep::detail {

/// Whether neither order nor grouping can change the result of a reduction.
template <class T, class Op>
inline constexpr bool is_order_free =
    (Integer<T> && !IsFunctor<Op>) || std::same_as<Op, function::minimum> ||
    std::same_as<Op, function::maximum> || std::same_as<Op, function::fmin> ||
    std::same_as<Op, function::fmax>;

}  // namespace lockstep::detail

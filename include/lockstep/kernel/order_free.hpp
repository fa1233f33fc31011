// What lets a reduction leave the fixed tree.
#pragma once

#include "lockstep/expr/formula.hpp"
#include "lockstep/expr/operations.hpp"

namespace lockstep::detail {

/// Whether neither order nor grouping can change the result of a reduction.
template <class T, class Op>
inline constexpr bool is_order_free =
    (Integer<T> && !IsFunctor<Op>) || std::same_as<Op, function::minimum> ||
    std::same_as<Op, function::maximum> || std::same_as<Op, function::fmin> ||
    std::same_as<Op, function::fmax>;

/// Whether a formula ends by casting bools, or integers of at most so many bytes, to 64 bits.
template <class Formula, int Bytes = 2>
inline constexpr bool widens_narrow = false;

template <class T, class Node, int Bytes>
inline constexpr bool widens_narrow<Apply<T, function::Cast<T>, Node>, Bytes> =
    sizeof(T) == 8 && sizeof(typename Node::Value) <= Bytes;

}  // namespace lockstep::detail

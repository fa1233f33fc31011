// What all reductions share: their axis arguments, and the call to the device.
#pragma once

#include "lockstep/tensor/tensor.hpp"

namespace lockstep {

/// Keeps each reduced axis, with an extent of 1.
inline constexpr struct KeepDims {
} keepdims;

namespace detail {

/// The checked axes of a reduction, and the rank that it leaves.
template <int ResultRank>
struct Axes {
  static constexpr int result_rank = ResultRank;
  unsigned slots;
  bool keep;

  std::int64_t length(const Shape& shape) const { return line_shape(shape, slots).size(); }
  Shape result_shape(const Shape& shape) const { return reduced_shape(shape, slots, keep); }

  /// The same axes, kept, so that the result broadcasts against its source.
  template <class A>
  Axes<rank_of<A>> kept(const A& /*array*/) const {
    return {slots, true};
  }
};

[[noreturn]] void throw_nothing_to_reduce(const char* operation, const Shape& shape,
                                          unsigned slots);

/// Only a 16-bit Result differs from the type that it was computed in.
template <class Result, class T, int Rank, class Device>
auto rounded_to(Tensor<T, Rank, Device>&& computed) {
  return Tensor<Canonical<Result>, Rank, Device>(std::move(computed));
}

/// Reduces in the monoid's type, and then rounds to a Result if that differs. A line of no elements
/// gives `if_empty`, or an error if there is none.
template <class Result, class A, int ResultRank, class T, class Op>
auto reduce_lines(const char* operation, const A& array, Axes<ResultRank> axes,
                  const Monoid<T, Op>& monoid, std::optional<std::type_identity_t<T>> if_empty) {
  const Shape& shape = array.dimensions();
  if (axes.length(shape) == 0 && !if_empty) {
    throw_nothing_to_reduce(operation, shape, axes.slots);
  }
  // Bools are reduced as the bytes 0 and 1.
  using Total = std::conditional_t<std::same_as<Result, bool>, bool, T>;
  Tensor<Total, ResultRank, DeviceOf<A>> totals(axes.result_shape(shape), array.device());
  if (shape.size() == 0) {
    array.device().fill_totals(reinterpret_cast<T*>(totals.data()), totals.size(),
                               if_empty.value_or(T{}));
  } else {
    const auto& operands = array.operands();
    array.device().template reduce<rank_of<A>, indexing_of<A>>(
        mark_twins(formula_as<T>(operation, array), operands.data()),
        Lines{shape, operands, axes.slots}, monoid, reinterpret_cast<T*>(totals.data()));
  }
  return rounded_to<Result>(std::move(totals));
}

template <class... Options>
inline constexpr bool keeps = count_of<KeepDims, Options...> > 0;

/// Passes on the options that are not keepdims.
template <class Reduce, class A, int Rank, class... Options>
auto reduce_with(const A& array, Axes<Rank> axes, const Options&... options) {
  return Reduce{}(array, axes, options...);
}

template <class Reduce, class A, int Rank, class... Options>
auto reduce_with(const A& array, Axes<Rank> axes, KeepDims /*marker*/, const Options&... options) {
  return reduce_with<Reduce>(array, axes, options...);
}

template <class Reduce, class A, int Rank, class Option>
  requires(!std::same_as<Option, KeepDims>)
auto reduce_with(const A& array, Axes<Rank> axes, const Option& option, KeepDims /*marker*/) {
  return Reduce{}(array, axes, option);
}

template <class T>
concept IsOption = requires { typename T::is_reduction_option; } || std::same_as<T, KeepDims>;

}  // namespace detail
}  // namespace lockstep

// Defines name(x, options...) over all axes, and name(x, axes, options...) over one axis or a list.
// Reduce is a struct whose call operator takes the array, its Axes and any option but keepdims.
#define LOCKSTEP_REDUCTION(name, Reduce)                                                       \
  template <detail::Array A, Integer T, std::size_t Count, detail::IsOption... Options>        \
    requires(Count <= detail::rank_of<A>)                                                      \
  auto name(const A& array, const std::array<T, Count>& axes, const Options&... options) {     \
    constexpr bool keep = detail::keeps<Options...>;                                           \
    const detail::Axes<detail::rank_of<A> - (keep ? 0 : static_cast<int>(Count))> checked{     \
        detail::slots_of(#name, detail::IntegerList<Count>(axes), detail::rank_of<A>), keep};  \
    return detail::reduce_with<Reduce>(array, checked, options...);                            \
  }                                                                                            \
  template <detail::Array A, detail::IsOption... Options>                                      \
  auto name(const A& array, const Options&... options) {                                       \
    constexpr bool keep = detail::keeps<Options...>;                                           \
    const detail::Axes<keep ? detail::rank_of<A> : 0> all{(1U << detail::rank_of<A>)-1, keep}; \
    return detail::reduce_with<Reduce>(array, all, options...);                                \
  }                                                                                            \
  LOCKSTEP_ALSO_BRACED(name)

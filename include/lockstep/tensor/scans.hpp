// Running reductions. Element k has the bits of the reduction of the first k + 1 elements.
#pragma once

#include "lockstep/tensor/reductions.hpp"

namespace lockstep {
namespace detail {

template <class Result, class A, class T, class Op>
auto scan_lines(const char* operation, const A& array, std::int64_t axis,
                const Monoid<T, Op>& monoid) {
  const unsigned slots = 1U << slot_of(operation, axis, rank_of<A>);
  Tensor<T, rank_of<A>, DeviceOf<A>> results(array.dimensions(), array.device());
  if (results.size() != 0) {
    const auto& operands = array.operands();
    array.device().template scan<rank_of<A>, indexing_of<A>>(
        mark_twins(formula_as<T>(operation, array), operands.data()),
        Lines{array.dimensions(), operands, slots}, monoid, results.data());
  }
  return rounded_to<Result>(std::move(results));
}

}  // namespace detail

template <detail::Array A>
auto cumsum(const A& array, detail::AnyInteger axis) {
  using Result = detail::Accumulated<detail::ElementOf<A>>;
  return detail::scan_lines<Result>("cumsum", array, axis,
                                    detail::addition<detail::Computable<Result>>);
}

template <detail::Array A>
auto cumprod(const A& array, detail::AnyInteger axis) {
  using Result = detail::Accumulated<detail::ElementOf<A>>;
  return detail::scan_lines<Result>("cumprod", array, axis,
                                    detail::multiplication<detail::Computable<Result>>);
}

/// With no axis, these flatten the array first.
template <detail::Array A>
auto cumsum(const A& array) {
  return cumsum(reshape(array, -1), 0);
}

template <detail::Array A>
auto cumprod(const A& array) {
  return cumprod(reshape(array, -1), 0);
}

/// The functor and the identity are as for `reduce`.
template <class Callable, detail::Array A, Element Number>
auto scan(Callable callable, const A& array, Number identity, detail::AnyInteger axis) {
  using T = detail::Computable<detail::ElementOf<A>>;
  const detail::WithFunctor<Callable, Number> given{callable, identity};
  return detail::scan_lines<detail::ElementOf<A>>("scan", array, axis,
                                                  given.template monoid<T>("scan"));
}

}  // namespace lockstep

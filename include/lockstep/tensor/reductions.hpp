// Sums, products, extremes and counts, over all axes, one axis or several.
#pragma once

#include "lockstep/expr/remap.hpp"
#include "lockstep/tensor/factories.hpp"
#include "lockstep/tensor/reduce.hpp"

namespace lockstep {
namespace detail {

/// As in NumPy, integers and bools are summed in 64 bits.
template <class T>
using Accumulated =
    std::conditional_t<Element<T> && !Real<T>,
                       IntegerOfSize<8, std::is_signed_v<T> || std::same_as<T, bool>>, T>;

template <class T>
inline constexpr Monoid<T, function::Multiply> multiplication{{}, 1};

/// The sum in the type that it is computed in.
template <class T, class A, int Rank>
auto sum_as(const A& array, Axes<Rank> axes) {
  return reduce_lines<T>("sum", array, axes, addition<T>, T(0));
}

struct Sum {
  template <class A, int Rank>
  auto operator()(const A& array, Axes<Rank> axes) const {
    using Result = Accumulated<ElementOf<A>>;
    return reduce_lines<Result>("sum", array, axes, addition<Computable<Result>>, 0);
  }
};

struct Product {
  template <class A, int Rank>
  auto operator()(const A& array, Axes<Rank> axes) const {
    using Result = Accumulated<ElementOf<A>>;
    return reduce_lines<Result>("prod", array, axes, multiplication<Computable<Result>>, 1);
  }
};

/// With `Rounds` off, the extreme of 16-bit reals stays a float.
template <bool Largest, bool SkipsNan, bool Rounds = true>
struct Extreme {
  template <class A, int Rank>
  auto operator()(const A& array, Axes<Rank> axes, const char* name = own_name) const {
    using Value = Computable<ElementOf<A>>;
    using T = std::conditional_t<std::same_as<Value, bool>, std::uint8_t, Value>;
    using Op =
        std::conditional_t<SkipsNan, std::conditional_t<Largest, function::fmax, function::fmin>,
                           std::conditional_t<Largest, function::maximum, function::minimum>>;
    T identity = Largest ? lowest<Value> : largest<Value>;
    if constexpr (Real<T>) {
      identity = SkipsNan ? quiet_nan<T> : Largest ? -infinity<T> : infinity<T>;
    }
    return reduce_lines<std::conditional_t<Rounds, ElementOf<A>, Value>>(
        name, array, axes, Monoid<T, Op>{{}, identity}, std::nullopt);
  }

  static constexpr const char* own_name =
      SkipsNan ? (Largest ? "nanmax" : "nanmin") : (Largest ? "max" : "min");
};

using Least = Extreme<false, false>;
using Greatest = Extreme<true, false>;
using LeastNumber = Extreme<false, true>;
using GreatestNumber = Extreme<true, true>;

template <bool Any>
struct Truth {
  template <class A, int Rank>
  auto operator()(const A& array, Axes<Rank> axes) const {
    using Op = std::conditional_t<Any, function::Or, function::And>;
    const Monoid<std::uint8_t, Op> monoid{{}, !Any};
    return reduce_lines<bool>("any", cast<bool>(array), axes, monoid, monoid.identity);
  }
};

struct CountNonzero {
  template <class A, int Rank>
  auto operator()(const A& array, Axes<Rank> axes) const {
    return Sum{}(cast<bool>(array), axes);
  }
};

template <class Callable, class Number>
struct WithFunctor {
  using is_reduction_option = void;
  Callable callable;
  Number identity;

  template <class T>
  Monoid<T, function::Functor<Callable>> monoid(const char* operation) const {
    static_assert(std::same_as<std::invoke_result_t<const Callable&, Packet<T, 1>, Packet<T, 1>>,
                               Packet<T, 1>>,
                  "the functor takes two packets and returns a packet of the same type");
    return {{callable}, number_as<T>(operation, identity)};
  }
};

struct ReduceWithFunctor {
  template <class A, int Rank, class Given>
  auto operator()(const A& array, Axes<Rank> axes, const Given& given) const {
    const auto monoid = given.template monoid<Computable<ElementOf<A>>>("reduce");
    return reduce_lines<ElementOf<A>>("reduce", array, axes, monoid, monoid.identity);
  }
};

namespace with_functor {
LOCKSTEP_REDUCTION(reduce, ReduceWithFunctor)
}  // namespace with_functor

}  // namespace detail

LOCKSTEP_REDUCTION(sum, detail::Sum)
LOCKSTEP_REDUCTION(prod, detail::Product)
LOCKSTEP_REDUCTION(min, detail::Least)
LOCKSTEP_REDUCTION(max, detail::Greatest)
LOCKSTEP_REDUCTION(nanmin, detail::LeastNumber)
LOCKSTEP_REDUCTION(nanmax, detail::GreatestNumber)
LOCKSTEP_REDUCTION(any, detail::Truth<true>)
LOCKSTEP_REDUCTION(all, detail::Truth<false>)
LOCKSTEP_REDUCTION(count_nonzero, detail::CountNonzero)

// A compiler prints the return type of a deleted function.
struct the_second_argument_is_an_axis_for_elementwise_use_ls_maximum;
struct the_second_argument_is_an_axis_for_elementwise_use_ls_minimum;

template <detail::Array A, class B>
  requires Real<B> || detail::Array<B>
the_second_argument_is_an_axis_for_elementwise_use_ls_maximum max(const A&, const B&) = delete;

template <detail::Array A, class B>
  requires Real<B> || detail::Array<B>
the_second_argument_is_an_axis_for_elementwise_use_ls_minimum min(const A&, const B&) = delete;

/// Reduces with an associative functor on packets, which need not commute. Combining with
/// `identity` must change nothing. The axes and keepdims follow, as for `sum`.
template <class Callable, detail::Array A, Element Number, class... Rest>
auto reduce(Callable callable, const A& array, Number identity, const Rest&... rest) {
  return detail::with_functor::reduce(array, rest...,
                                      detail::WithFunctor<Callable, Number>{callable, identity});
}

template <class Callable, detail::Array A, Element Number, std::size_t Count, class... Rest>
auto reduce(Callable callable, const A& array, Number identity, detail::Braced<Count> axes,
            const Rest&... rest) {
  return lockstep::reduce(callable, array, identity, detail::to_array(axes), rest...);
}

}  // namespace lockstep

// Means and spreads, and the sums that skip NaN. Integers and bools are averaged in double.
#pragma once

#include "lockstep/tensor/reductions.hpp"

namespace lockstep {

/// Makes `var` and `stddev` divide by the count minus this.
struct ddof {
  using is_reduction_option = void;
  constexpr explicit ddof(detail::AnyInteger removed) : value(removed) {}
  std::int64_t value;
};

namespace detail {

template <class A>
using MeanOf = std::conditional_t<Real<Computable<ElementOf<A>>>, ElementOf<A>, double>;

/// Rounds a result once, in place where it can.
template <class Result, class Totals, class Source>
auto finished(Totals& totals, const Source& source) {
  if constexpr (std::same_as<Result, ElementOf<Totals>>) {
    totals = source;
    return std::move(totals);
  } else {
    return eval(cast<Result>(source));
  }
}

template <class Result, class A, int Rank>
auto mean_as(const A& array, Axes<Rank> axes) {
  auto totals = sum_as<Computable<Result>>(array, axes);
  return finished<Result>(totals, totals / axes.length(array.dimensions()));
}

struct Mean {
  template <class A, int Rank>
  auto operator()(const A& array, Axes<Rank> axes) const {
    return mean_as<MeanOf<A>>(array, axes);
  }
};

/// Takes the mean first, so that nothing cancels.
template <bool Root>
struct Variance {
  template <class A, int Rank>
  auto operator()(const A& array, Axes<Rank> axes, ddof removed = ddof(0)) const {
    using T = Computable<MeanOf<A>>;
    const auto centred = cast<T>(array) - mean_as<T>(array, axes.kept(array));
    auto totals = sum_as<T>(lockstep::square(centred), axes);
    const std::int64_t length = axes.length(array.dimensions());
    const auto variance =
        totals / (length > removed.value ? multiply_add(-1, removed.value, length) : 0);
    if constexpr (Root) {
      return finished<MeanOf<A>>(totals, lockstep::sqrt(variance));
    } else {
      return finished<MeanOf<A>>(totals, variance);
    }
  }
};

struct NanToZero {
  template <class P>
  LOCKSTEP_INLINE P operator()(const P& x) const {
    return where(isnan(x), P(0), x);
  }
};

template <class A>
auto nan_to_zero(const A& array) {
  if constexpr (Real<Computable<ElementOf<A>>>) {
    return lockstep::map(NanToZero{}, array);
  } else {
    return to_expression(array);
  }
}

struct NanSum {
  template <class A, int Rank>
  auto operator()(const A& array, Axes<Rank> axes) const {
    return Sum{}(nan_to_zero(array), axes);
  }
};

struct NanMean {
  template <class A, int Rank>
  auto operator()(const A& array, Axes<Rank> axes) const {
    using T = Computable<MeanOf<A>>;
    auto totals = sum_as<T>(nan_to_zero(array), axes);
    return finished<MeanOf<A>>(totals, totals / cast<T>(Sum{}(!lockstep::isnan(array), axes)));
  }
};

}  // namespace detail

LOCKSTEP_REDUCTION(mean, detail::Mean)
LOCKSTEP_REDUCTION(var, detail::Variance<false>)
LOCKSTEP_REDUCTION(stddev, detail::Variance<true>)
LOCKSTEP_REDUCTION(nansum, detail::NanSum)
LOCKSTEP_REDUCTION(nanmean, detail::NanMean)

}  // namespace lockstep

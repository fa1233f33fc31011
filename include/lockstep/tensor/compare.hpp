// Whole arrays compared.
#pragma once

#include "lockstep/tensor/reductions.hpp"
#include "lockstep/tensor/transfer.hpp"

namespace lockstep {

struct Tolerance {
  double rtol = 1e-5;
  double atol = 1e-8;
  bool equal_nan = false;
};

namespace detail {

template <class T>
struct IsClose {
  T rtol;
  T atol;
  T equal_nan;

  template <class A, class B>
  LOCKSTEP_INLINE auto operator()(const A& first, const B& second) const {
    const auto a = cast_lanes<T>(first);
    const auto b = cast_lanes<T>(second);
    const auto near = (abs(a - b) <= abs(b) * rtol + atol) & exact::isfinite(b);
    return near | (a == b) | (isnan(a) & isnan(b) & (decltype(a)(equal_nan) != 0));
  }
};

}  // namespace detail

/// |a - b| <= atol + rtol * |b|, or equal.
template <class A, class B>
  requires detail::AcceptsArrays<detail::function::copysign, A, B>
auto isclose(const A& a, const B& b, const Tolerance& tolerance = {}) {
  using T = typename detail::Typing<detail::function::copysign, detail::Typed<A>,
                                    detail::Typed<B>>::Result;
  return map(detail::IsClose<T>{detail::number_as<T>("isclose", tolerance.rtol),
                                detail::number_as<T>("isclose", tolerance.atol),
                                static_cast<T>(tolerance.equal_nan)},
             a, b);
}

template <class A, class B>
  requires detail::AcceptsArrays<detail::function::copysign, A, B>
bool allclose(const A& a, const B& b, const Tolerance& tolerance = {}) {
  return item(all(isclose(a, b, tolerance)));
}

/// The same shape and equal values. NaN equals nothing; `checksum` compares bits.
template <detail::Array A, detail::Array B>
  requires detail::Combinable<A, B>
bool array_equal(const A& a, const B& b) {
  return a.dimensions() == b.dimensions() && item(all(a == b));
}

}  // namespace lockstep

// softmax and its kin, as the steps that they share:
//
//   shift = shift_from(the first reduction of x)     term = exp(x - shift) or (x - shift)^2
//   scale = scale_from(the sum of the terms)         result = Finish(term or x - shift, scale)
//
// A kernel that holds a whole row, and separate passes over a row that is too long for that, take
// the same steps and so give the same bits.
#pragma once

#include "lockstep/expr/operations.hpp"
#include "lockstep/kernel/monoid.hpp"

namespace lockstep::detail {

/// A cheap maximum. What it makes of a NaN does not matter, since the terms carry that anyway.
struct Larger {
  template <class P>
  LOCKSTEP_INLINE P operator()(const P& a, const P& b) const {
    return where(a < b, b, a);
  }
};

enum class RowKind : std::uint8_t { softmax, log_softmax, logsumexp, layer_norm };

template <Real T, RowKind kind>
struct RowProgram {
  using Value = T;
  static constexpr bool exponential = kind != RowKind::layer_norm;
  /// Whether the scale is the whole result.
  static constexpr bool reduces = kind == RowKind::logsumexp;

  using Term = std::conditional_t<exponential, function::exp, function::square>;
  /// Takes the term, or else x - shift, and the scale.
  using Finish =
      std::conditional_t<kind == RowKind::softmax, function::Divide,
                         std::conditional_t<exponential, function::Subtract, function::Multiply>>;
  static constexpr bool finishes_terms = kind == RowKind::softmax;

  T length;
  T epsilon = 0;
  /// Unless null, each result is multiplied by its weight, and then has its bias added.
  const T* weights = nullptr;
  const T* biases = nullptr;

  static LOCKSTEP_INLINE Monoid<T, function::Add> sum() { return {{}, -T(0)}; }

  static LOCKSTEP_INLINE auto first_reduction() {
    if constexpr (exponential) {
      return Monoid<T, Larger>{{}, -infinity<T>};
    } else {
      return sum();
    }
  }

  template <class P>
  LOCKSTEP_INLINE P shift_from(const P& reduced) const {
    if constexpr (exponential) {
      return lockstep::where(lockstep::isfinite(reduced), reduced, T(0));
    } else {
      return reduced / length;
    }
  }

  template <class P>
  LOCKSTEP_INLINE P scale_from(const P& total, const P& shift) const {
    if constexpr (kind == RowKind::softmax) {
      return total;
    } else if constexpr (kind == RowKind::log_softmax) {
      return lockstep::log(total);
    } else if constexpr (kind == RowKind::logsumexp) {
      return lockstep::log(total) + shift;
    } else {
      return lockstep::rsqrt(total / length + epsilon);
    }
  }
};

/// The two steps that are taken once a row, as one functor.
template <class Program>
struct RowStep {
  Program program;

  template <class P>
  LOCKSTEP_INLINE P operator()(const P& reduced) const {
    return program.shift_from(reduced);
  }

  template <class P>
  LOCKSTEP_INLINE P operator()(const P& total, const P& shift) const {
    return canonical(program.scale_from(total, shift));
  }
};

}  // namespace lockstep::detail

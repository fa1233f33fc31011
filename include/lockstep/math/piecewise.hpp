// Piecewise polynomials split into a head and a small rest, so that the caller rounds their sum
// once. tools/coefficients/piecewise.py writes the tables.
//
// Row 0 holds the head, and the rows after it the coefficients of the rest, lowest degree first.
// From about degree 9 up, 20 bits of a coefficient are enough, and two share a row of doubles to
// save a look-up: the lower one is the whole entry, and the higher one is its last 30 bits.
#pragma once

#include "lockstep/math/polynomial.hpp"
#include "lockstep/packet/upper_word.hpp"

namespace lockstep::detail::math {

template <RealPacket P>
struct CentredInterval {
  typename P::Unsigned index;
  P centre;
};

template <RealPacket P>
struct HeadAndRest {
  P head;
  P rest;
};

/// The interval about the nearest value with `Bits` fraction bits, for x that is not negative.
template <int Bits, RealPacket P>
LOCKSTEP_INLINE CentredInterval<P> logarithmic_interval(const P& x) {
  constexpr int dropped = fraction_bits<ValueOf<P>> - Bits;
  constexpr auto unit = ValueOf<typename P::Unsigned>{1} << dropped;
  const auto bits = plus_upper(to_bits(x), unit / 2);
  return {bits >> dropped, from_bits<P>(bits & ~(unit - 1))};
}

namespace piecewise {

/// A table whose terms shrink slowly specialises this.
template <const auto& table>
inline constexpr int first_paired_degree = 9;
inline constexpr int higher_term_shift = 34;

template <const auto& table, int Rows = TypeOf<table>::rows - 1>
inline constexpr int degree =
    (Rows <= first_paired_degree<table> ? Rows : 2 * Rows - first_paired_degree<table>)-1;

template <const auto& table, int Degree, RealPacket P>
LOCKSTEP_INLINE P term(const typename P::Unsigned& index) {
  constexpr int past = Degree - first_paired_degree<table>;
  if constexpr (past < 0) {
    return lookup<table>(1 + Degree, index);
  } else {
    const P entry = lookup<table>(1 + first_paired_degree<table> + past / 2, index);
    return past % 2 == 0 ? entry : from_bits<P>(to_bits(entry) << higher_term_shift);
  }
}

/// The terms from `Degree` up over offset^Degree, two a step: that halves the latency.
template <const auto& table, int Degree, RealPacket P>
LOCKSTEP_INLINE P terms_from(const P& offset, const P& square, const typename P::Unsigned& index) {
  P first = term<table, Degree, P>(index);
  if constexpr (Degree == degree<table>) {
    return first;
  } else {
    P both = fma(term<table, Degree + 1, P>(index), offset, first);
    if constexpr (Degree + 1 == degree<table>) {
      return both;
    } else {
      return fma(terms_from<table, Degree + 2>(offset, square, index), square, both);
    }
  }
}

}  // namespace piecewise

/// The polynomial of interval `index`, at `offset` from its centre.
template <const auto& table, RealPacket P>
LOCKSTEP_INLINE HeadAndRest<P> evaluate_piece(const typename P::Unsigned& index, const P& offset) {
  const P square = offset * offset;
  const P curvature = piecewise::terms_from<table, 2>(offset, square, index);
  // The linear term is the largest, so it comes last.
  const P others = fma(curvature, square, piecewise::term<table, 0, P>(index));
  return {lookup<table>(0, index), fma(piecewise::term<table, 1, P>(index), offset, others)};
}

/// The same at x >= 0, for intervals that widen in step with x + shift. The first is about 0.
template <const auto& table, RealPacket P>
LOCKSTEP_INLINE HeadAndRest<P> evaluate_widening(const P& x, ValueOf<P> shift) {
  // Four binades fill a row.
  constexpr int bits = TypeOf<table>::width == 32 ? 3 : 2;
  const auto [index, centre] = logarithmic_interval<bits>(x + shift);
  return evaluate_piece<table>(index, x - (centre - shift));
}

}  // namespace lockstep::detail::math

// Tables over eight octaves, from just under 1/4 to just under 64, for functions that are singular
// at 0. The distance from the centre of an interval is exact.
#pragma once

#include "lockstep/math/octaves_tables.hpp"
#include "lockstep/math/piecewise.hpp"
#include "lockstep/math/wide.hpp"

namespace lockstep::detail::math {

template <RealPacket P>
LOCKSTEP_INLINE CentredInterval<P> octave_interval(const P& x) {
  return logarithmic_interval<FloatPacket<P> ? 2 : 1>(x);
}

/// The table holds the low parts of its first Lows coefficients, then the coefficients. The terms
/// below degree Steps are summed in two parts. A step's error is recovered exactly where its
/// coefficient is zero, or is the larger of the two things it adds.
template <const auto& table, int Lows, int Steps = Lows, int Degree = 0, RealPacket P,
          IntegerPacket Index>
LOCKSTEP_INLINE Wide<P> wide_horner(const P& x, const Index& column) {
  P tail;
  P low;
  if constexpr (Degree + 1 == Steps) {
    tail = horner<table, Lows + Steps>(x, column);
    low = lookup<table>(Degree, column);
  } else {
    const Wide<P> wide_tail = wide_horner<table, Lows, Steps, Degree + 1>(x, column);
    tail = wide_tail.high;
    low = fma(wide_tail.low, x, lookup<table>(Degree, column));
  }
  const P head = lookup<table>(Lows + Degree, column);
  // Not fused: that could leave bits which head - high has no room for.
  const P high = head + tail * x;
  return {high, fma(tail, x, head - high) + low};
}

}  // namespace lockstep::detail::math

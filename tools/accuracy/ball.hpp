// Arb's balls, a midpoint and a radius that enclose a real number, as values with operators.
#pragma once

#include <arb.h>
#include <arb_hypgeom.h>

namespace lockstep::tools {

/// Bits in the midpoints that this thread computes. It is raised until an oracle's ball is tight.
inline thread_local slong working_precision = 128;

class Ball {
 public:
  Ball() { arb_init(value_); }
  Ball(double exact) : Ball() { arb_set_d(value_, exact); }
  Ball(const Ball& other) : Ball() { arb_set(value_, other.value_); }
  ~Ball() { arb_clear(value_); }
  Ball& operator=(Ball other) {
    arb_swap(value_, other.value_);
    return *this;
  }

  arb_ptr get() { return value_; }
  arb_srcptr get() const { return value_; }
  double nearest() const { return arf_get_d(arb_midref(value_), ARF_RND_NEAR); }

 private:
  arb_t value_;
};

// Any Arb function as an expression: call(arb_exp, x), call(arb_hypgeom_bessel_j, n, x).
inline Ball call(void (*function)(arb_ptr, slong)) {
  Ball result;
  function(result.get(), working_precision);
  return result;
}

inline Ball call(void (*function)(arb_ptr, arb_srcptr, slong), const Ball& x) {
  Ball result;
  function(result.get(), x.get(), working_precision);
  return result;
}

inline Ball call(void (*function)(arb_ptr, arb_srcptr, arb_srcptr, slong), const Ball& a,
                 const Ball& b) {
  Ball result;
  function(result.get(), a.get(), b.get(), working_precision);
  return result;
}

inline Ball operator+(const Ball& a, const Ball& b) { return call(arb_add, a, b); }
inline Ball operator-(const Ball& a, const Ball& b) { return call(arb_sub, a, b); }
inline Ball operator*(const Ball& a, const Ball& b) { return call(arb_mul, a, b); }
inline Ball operator/(const Ball& a, const Ball& b) { return call(arb_div, a, b); }
inline Ball operator-(const Ball& x) { return call(arb_neg_round, x); }

inline Ball pi() { return call(arb_const_pi); }

/// x * 2^exponent, exactly.
inline Ball scaled(Ball x, slong exponent) {
  arb_mul_2exp_si(x.get(), x.get(), exponent);
  return x;
}

}  // namespace lockstep::tools

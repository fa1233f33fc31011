// Divides many terms by their sum, with the bits of a division in under half of its instructions.
//
// A reciprocal in two parts gives a quotient that is less than an ULP off. By Markstein's theorem,
// one correction with the exact remainder and the rounded reciprocal then rounds it correctly.
#pragma once

#include "lockstep/kernel/gpu/evaluate.hpp"

namespace lockstep::detail::gpu {

template <Real T>
class SharesOf {
 public:
  using One = Packet<T, 1>;
  /// Below this, a term's remainder may underflow.
  static constexpr T least = static_cast<T>(std::same_as<T, float> ? 0x1p-100 : 0x1p-900);
  /// Rounded up.
  static constexpr T log_of_least = std::same_as<T, float> ? -69 : -623;

  LOCKSTEP_DEVICE_INLINE explicit SharesOf(const One& total)
      : total_(total), high_(One(1) / total), low_(fma(-total, high_, One(1)) * high_) {}

  /// The terms lie from +0 up to the total, or it is a NaN.
  template <class P>
  LOCKSTEP_DEVICE_INLINE P operator()(const P& terms, bool may_be_small = true) const {
    const P total = total_[0];
    if ((may_be_small && rarely((terms < least) & (terms != 0))) ||
        !all((total_ >= 1) & (total_ <= 1 << 20))) {
      return terms / total;
    }
    const P estimate = fma(terms, P(high_[0]), terms * P(low_[0]));
    return fma(fma(-estimate, total, terms), P(high_[0]), estimate);
  }

 private:
  One total_;
  One high_;
  One low_;
};

}  // namespace lockstep::detail::gpu

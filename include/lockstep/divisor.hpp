// Division by a run-time constant as a multiply and a shift, on the host and in device code.
#pragma once

#include "lockstep/integer/packet_multiply.hpp"

namespace lockstep {

template <class Quotient, class Remainder = Quotient>
struct QuotientAndRemainder {
  Quotient quotient;
  Remainder remainder;
};

namespace detail {

/// An integer, or a packet of them, that is no wider than T.
template <class Dividend, class T>
concept DividendOf =
    (Integer<Dividend> && std::uint64_t{largest<Dividend>} <= std::uint64_t{largest<T>}) ||
    (is_packet<Dividend> && std::same_as<Canonical<ValueOf<Dividend>>, Canonical<T>>);

}  // namespace detail

/// Truncates as C++ does, on the whole range of T. The most negative value over -1 wraps, and
/// Divisor(0) gives 0 as quotient and remainder.
///
/// With W bits and s = floor(log2 d), n / d is (m * n + a) >> (W + s). If 2^(W + s) / d is close
/// enough below an integer, m rounds it up and a = 0; otherwise m rounds it down and a = m.
template <class T>
class Divisor {
  static_assert(Integer<T> && sizeof(T) >= 4, "Divisor takes a 32- or 64-bit integer type");
  using Unsigned = detail::UnsignedOfSize<sizeof(T)>;

 public:
  constexpr Divisor() = default;

  LOCKSTEP_INLINE constexpr explicit Divisor(T value) : value_(value) {
    const Unsigned magnitude = with_sign(static_cast<Unsigned>(value), sign_of(value));
    for (int step = detail::bit_count<T> / 2; step > 0; step /= 2) {
      shift_ += (magnitude >> (shift_ + step)) != 0 ? step : 0;
    }
    const Unsigned power = Unsigned{1} << shift_;
    if (magnitude <= power) {
      multiplier_ = magnitude == 0 ? 0 : ~Unsigned{0};
      addend_ = multiplier_;
      return;
    }
    const Unsigned rounded_down = detail::divide_shifted(power, magnitude);
    const bool round_up = (rounded_down + 1) * magnitude <= power;
    multiplier_ = round_up ? rounded_down + 1 : rounded_down;
    addend_ = round_up ? 0 : rounded_down;
  }

  LOCKSTEP_INLINE constexpr T value() const { return value_; }

  template <detail::DividendOf<T> Dividend>
  friend LOCKSTEP_INLINE constexpr auto operator/(const Dividend& dividend, const Divisor& by) {
    if constexpr (Integer<Dividend>) {
      const auto exact = static_cast<T>(dividend);
      return static_cast<T>(by.divide(static_cast<Unsigned>(exact), sign_of(exact)));
    } else if constexpr (std::is_signed_v<T>) {
      const auto sign = (dividend >> (detail::bit_count<T> - 1)).unsigned_lanes();
      return Dividend::wrap(by.divide(dividend.unsigned_lanes(), sign));
    } else {
      return Dividend::wrap(by.divide_magnitude(dividend.unsigned_lanes()));
    }
  }

  template <detail::DividendOf<T> Dividend>
  friend LOCKSTEP_INLINE constexpr auto operator%(const Dividend& dividend, const Divisor& by) {
    const auto quotient = dividend / by;
    const Unsigned kept = by.value_ == 0 ? 0 : ~Unsigned{0};
    const auto factor = static_cast<Unsigned>(by.value_);
    if constexpr (Integer<Dividend>) {
      return static_cast<T>((static_cast<Unsigned>(dividend) & kept) -
                            static_cast<Unsigned>(quotient) * factor);
    } else {
      return (dividend & kept) - quotient * factor;
    }
  }

  friend constexpr bool operator==(const Divisor&, const Divisor&) = default;

 private:
  /// All ones for a negative value, else zero.
  static LOCKSTEP_INLINE constexpr Unsigned sign_of([[maybe_unused]] T value) {
    if constexpr (std::is_signed_v<T>) {
      return static_cast<Unsigned>(value >> (detail::bit_count<T> - 1));
    } else {
      return 0;
    }
  }

  template <class U>
  static LOCKSTEP_INLINE constexpr U with_sign(const U& value, const U& sign) {
    return (value ^ sign) - sign;
  }

  template <class U>
  LOCKSTEP_INLINE constexpr U divide_magnitude(const U& magnitude) const {
    return detail::multiply_add_high(magnitude, multiplier_, addend_) >>
           (shift_ & (detail::bit_count<T> - 1));
  }

  template <class U>
  LOCKSTEP_INLINE constexpr U divide(const U& bits, const U& sign) const {
    return with_sign(divide_magnitude(with_sign(bits, sign)), sign ^ sign_of(value_));
  }

  Unsigned multiplier_ = 0;
  Unsigned addend_ = 0;
  T value_ = 0;
  int shift_ = 0;
};

template <class T, detail::DividendOf<T> Dividend>
LOCKSTEP_INLINE constexpr auto divmod(const Dividend& dividend, const Divisor<T>& by) {
  return QuotientAndRemainder<decltype(dividend / by)>{dividend / by, dividend % by};
}

}  // namespace lockstep

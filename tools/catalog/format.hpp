// Float and double as run-time values. The tools carry numbers of both formats in doubles.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string_view>

namespace lockstep::tools {

inline constexpr double inf = std::numeric_limits<double>::infinity();
inline constexpr double nan = std::numeric_limits<double>::quiet_NaN();

struct Format {
  std::string_view name;
  int digits;
  int max_exponent;  ///< Of the largest finite value.

  bool is_float() const { return digits == std::numeric_limits<float>::digits; }
  int min_exponent() const { return 1 - max_exponent; }
  double round(double value) const { return is_float() ? static_cast<float>(value) : value; }

  double from_bits(std::uint64_t bits) const {
    return is_float() ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                      : std::bit_cast<double>(bits);
  }

  /// The exponent of one ULP of values with this exponent.
  int ulp_exponent(int exponent) const {
    return std::clamp(exponent, min_exponent(), max_exponent) - (digits - 1);
  }

  double ulp(double value) const { return std::ldexp(1.0, ulp_exponent(std::ilogb(value))); }
};

template <class T>
inline constexpr Format format_of = {sizeof(T) == 4 ? "float" : "double",
                                     std::numeric_limits<T>::digits,
                                     std::numeric_limits<T>::max_exponent - 1};

/// Equal bits, or both NaN.
inline bool identical(double a, double b) {
  return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

}  // namespace lockstep::tools

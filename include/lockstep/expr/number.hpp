// Plain numbers as they enter an expression.
#pragma once

#include <utility>

#include "lockstep/expr/half.hpp"
#include "lockstep/math.hpp"
#include "lockstep/packet/environment.hpp"

namespace lockstep::detail {

[[noreturn]] void throw_number_out_of_range(const char* operation, bool negative,
                                            std::uint64_t bits, bool is_signed, int width);

/// Rounds to nearest whatever the caller's floating-point environment is. As in NumPy, an integer
/// that its new type cannot hold is an error.
template <class To, Storable From>
To number_as(const char* operation, From number) {
  if constexpr (std::same_as<To, Canonical<From>>) {
    return number;
  } else if constexpr (Half<From>) {
    return number_as<To>(operation, static_cast<float>(number));
  } else if constexpr (Integer<To> && Integer<From>) {
    const auto value = static_cast<Canonical<From>>(number);
    if (!std::in_range<To>(value)) {
      throw_number_out_of_range(operation, std::cmp_less(value, 0),
                                static_cast<std::uint64_t>(value), std::is_signed_v<To>,
                                bit_count<To>);
    }
    return static_cast<To>(value);
  } else {
    // Volatile keeps the conversion within the guard's life.
    const DefaultEnvironment guard;
    const volatile From source = number;
    if constexpr (Half<To>) {
      const volatile std::uint16_t bits = To(From{source}).bits;
      return __builtin_bit_cast(To, std::uint16_t{bits});
    } else {
      const volatile To converted = lockstep::cast<To>(From{source});
      return converted;
    }
  }
}

}  // namespace lockstep::detail

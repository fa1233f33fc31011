// Inputs and a reference for integer division.
#pragma once

#include <limits>
#include <utility>

#include "support/random.hpp"

/// The ends of the range first, then powers of two with their neighbours, then random values.
template <class T>
std::vector<T> awkward_integers() {
  constexpr T most = std::numeric_limits<T>::max();
  constexpr T least = std::numeric_limits<T>::min();
  std::vector<T> values = {
      0,    1,        2,     3,         7,        static_cast<T>(-1), static_cast<T>(-7),
      most, most - 1, least, least + 1, most / 2, most / 2 + 1,       most / 2 + 2};
  for (unsigned power = 2; power < 8 * sizeof(T); ++power) {
    for (const int beside : {-1, 0, 1}) {
      const std::uint64_t value = (std::uint64_t{1} << power) + static_cast<std::uint64_t>(beside);
      values.insert(values.end(), {static_cast<T>(value), static_cast<T>(0 - value)});
    }
  }
  const std::vector<T> random = Random(7).many<T>(301);
  values.insert(values.end(), random.begin(), random.end());
  return values;
}

template <class T>
std::pair<T, T> true_divmod(T dividend, T divisor) {
  if (divisor == 0) {
    return {0, 0};
  }
  if (std::is_signed_v<T> && divisor == static_cast<T>(-1)) {
    return {static_cast<T>(0 - static_cast<std::uint64_t>(dividend)), 0};
  }
  return {dividend / divisor, dividend % divisor};
}

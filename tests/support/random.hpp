// Seeded test inputs that are the same with every standard library.
#pragma once

#include <bit>
#include <cstdint>
#include <random>
#include <vector>

#include "lockstep/core/element.hpp"

class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }

  /// From `low` to `high`, both included.
  std::int64_t between(std::int64_t low, std::int64_t high) {
    return low + static_cast<std::int64_t>(bits() % static_cast<std::uint64_t>(high - low + 1));
  }

  bool one_in(std::int64_t count) { return between(1, count) == 1; }

  /// Any bit pattern, with small magnitudes and the ends of the range well represented.
  template <class T>
  T any() {
    using Limits = std::numeric_limits<T>;
    if (one_in(8)) {
      const T ends[] = {T(0),
                        T(1),
                        static_cast<T>(-1),
                        Limits::max(),
                        Limits::min(),
                        Limits::lowest(),
                        Limits::infinity(),
                        Limits::quiet_NaN(),
                        Limits::denorm_min(),
                        static_cast<T>(-T(0))};
      return ends[between(0, 9)];
    }
    if constexpr (lockstep::Real<T>) {
      using Bits = lockstep::detail::UnsignedOfSize<sizeof(T)>;
      return one_in(2) ? std::bit_cast<T>(static_cast<Bits>(bits()))
                       : static_cast<T>(between(-1200, 1200)) / 4;
    } else {
      const auto pattern = static_cast<T>(bits());
      return static_cast<T>(pattern >> between(0, 8 * sizeof(T) - 1));
    }
  }

  template <class T>
  std::vector<T> many(std::int64_t count) {
    std::vector<T> values(static_cast<std::size_t>(count));
    for (T& value : values) {
      value = any<T>();
    }
    return values;
  }

  /// Reals between -4 and 4, in steps of 2^-21.
  template <class T>
  std::vector<T> moderate(std::int64_t count) {
    std::vector<T> values(static_cast<std::size_t>(count));
    for (T& value : values) {
      value = static_cast<T>(static_cast<double>(between(-(1 << 23), 1 << 23)) / (1 << 21));
    }
    return values;
  }

 private:
  std::mt19937_64 engine_;
};

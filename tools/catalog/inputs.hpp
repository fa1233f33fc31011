// Seeded inputs that are the same on every platform: integer arithmetic and exact operations only.
#pragma once

#include <random>

#include "catalog/function.hpp"

namespace lockstep::tools {

class Random {
 public:
  explicit Random(const Format& of, std::uint64_t seed = 1) : format(of), engine_(seed) {}

  /// The format under test. What the methods return is not yet rounded to it.
  Format format;

  double uniform(double low, double high);
  /// Both ends included.
  double integer(std::int64_t low, std::int64_t high);
  /// -1 or 1.
  double sign();
  /// A positive value whose exponent is uniform from `low` to `high`.
  double binades(int low, int high);
  /// Any bit pattern of the format.
  double any();
  /// At a distance from `point` that is log-uniform from an ULP to an eighth of it.
  double near(double point);

 private:
  std::mt19937_64 engine_;
};

/// Zeros, infinities, NaN, the ends of the format and small whole and half numbers, in all pairs.
std::vector<Arguments> special_inputs(const Function& function);

/// `x` as the first real argument, with a random companion if the function takes one.
Arguments input_with(const Function& function, double x, Random& random);

inline constexpr int typical_order = 5;

/// From the typical range, as the benchmarks use it.
std::vector<Arguments> typical_inputs(const Function& function, std::size_t count);

/// The special inputs, then `count` more: bit patterns, the typical range and moderate exponents.
std::vector<Arguments> mixed_inputs(const Function& function, std::int64_t count,
                                    std::uint64_t seed = 1);

/// Mixed inputs with orders of every size among them, for comparing bits without an oracle.
std::vector<Arguments> wide_inputs(const Function& function, std::int64_t count,
                                   std::uint64_t seed = 1);

}  // namespace lockstep::tools

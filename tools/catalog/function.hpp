// The list of math functions as plain values, for the tools, tests and benchmarks.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "catalog/format.hpp"

namespace lockstep::tools {

enum class Signature : std::uint8_t { Unary, Binary, OrderFirst, ExponentLast };

/// In the order of the call. Orders and exponents are whole numbers.
struct Arguments {
  double first = 0;
  double second = 0;
};

/// One function in one format.
struct Function {
  std::string_view name;
  std::string_view family;
  Signature signature;
  Format format;
  double bound;
  double typical_low;
  double typical_high;

  double (*scalar)(Arguments);
  /// The array kernel, on arrays of the function's own types. A unary one ignores `second`.
  void (*kernel)(std::int64_t count, void* results, const void* first, const void* second);

  /// Runs the array kernel.
  std::vector<double> operator()(std::span<const Arguments> inputs) const;

  /// The bound grows with the order in double.
  double bound_at(Arguments arguments) const;

  /// Rounds reals to the format, and orders and exponents to int32.
  Arguments representable(Arguments arguments) const;

  /// The call as C++ would spell it, with hex floats.
  std::string describe(Arguments arguments) const;
};

/// Every function in float, then double.
std::span<const Function> functions();

/// Null if there is none.
const Function* find_function(std::string_view name, const Format& format);

std::string hex(double value);

/// One argument of each input, as an array of T.
template <class T>
std::vector<T> column(std::span<const Arguments> inputs, double Arguments::* argument) {
  std::vector<T> values(inputs.size());
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    values[index] = static_cast<T>(inputs[index].*argument);
  }
  return values;
}

}  // namespace lockstep::tools

// The list of math functions as plain values, for the tools, tests and benchmarks.
#pragma once

#include <cstddef>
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

/// Works on arrays of a function's own types. A unary one ignores `second`.
using Kernel = void (*)(std::int64_t count, void* results, const void* first, const void* second);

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
  Kernel kernel;  ///< The library's array kernel.

  std::vector<double> operator()(std::span<const Arguments> inputs) const;

  /// The bytes in one result.
  std::size_t width() const { return format.is_float() ? sizeof(float) : sizeof(double); }

  /// The name and the format, as in "exp float".
  std::string label() const { return std::string(name) + " " + std::string(format.name); }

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

/// Those with one of these names or families; all if there is none. Throws on an unknown name.
std::vector<const Function*> functions_named(const std::vector<std::string>& names);

std::string hex(double value);

/// Inputs as a kernel takes them.
struct Columns {
  Columns(const Function& function, std::span<const Arguments> inputs);

  std::vector<std::byte> first;
  std::vector<std::byte> second;
};

/// The results that a kernel stored.
std::vector<double> widen(const Function& function, std::span<const std::byte> results);

}  // namespace lockstep::tools

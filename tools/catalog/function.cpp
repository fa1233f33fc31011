#include "catalog/function.hpp"

#include <cstring>
#include <sstream>
#include <stdexcept>

namespace lockstep::tools {
namespace {

template <class T>
std::vector<std::byte> column(std::span<const Arguments> inputs, double Arguments::* argument) {
  std::vector<std::byte> bytes(inputs.size() * sizeof(T));
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    const auto value = static_cast<T>(inputs[index].*argument);
    std::memcpy(&bytes[index * sizeof(T)], &value, sizeof(T));
  }
  return bytes;
}

double nearest_int32(double value) {
  return std::isnan(value) ? 0 : std::clamp(std::round(value), -0x1p31, 0x1p31 - 1) + 0.0;
}

}  // namespace

std::vector<double> Function::operator()(std::span<const Arguments> inputs) const {
  const Columns columns(*this, inputs);
  std::vector<std::byte> results(inputs.size() * width());
  kernel(std::ssize(inputs), results.data(), columns.first.data(), columns.second.data());
  return widen(*this, results);
}

double Function::bound_at(Arguments arguments) const {
  const bool grows = signature == Signature::OrderFirst && !format.is_float();
  return bound + (grows ? std::abs(arguments.first) / 4 : 0);
}

Arguments Function::representable(Arguments arguments) const {
  const auto [first, second] = arguments;
  switch (signature) {
    case Signature::Unary:
      return {format.round(first), 0};
    case Signature::OrderFirst:
      return {nearest_int32(first), format.round(second)};
    case Signature::ExponentLast:
      return {format.round(first), nearest_int32(second)};
    default:
      return {format.round(first), format.round(second)};
  }
}

std::string Function::describe(Arguments arguments) const {
  const auto spell = [this](double value, Signature where_integer) {
    return signature == where_integer ? std::to_string(std::llround(value)) : hex(value);
  };
  std::string call = std::string(name) + "(" + spell(arguments.first, Signature::OrderFirst);
  if (signature != Signature::Unary) {
    call += ", " + spell(arguments.second, Signature::ExponentLast);
  }
  return call + ")";
}

const Function* find_function(std::string_view name, const Format& format) {
  for (const Function& function : functions()) {
    if (function.name == name && function.format.name == format.name) {
      return &function;
    }
  }
  return nullptr;
}

Columns::Columns(const Function& function, std::span<const Arguments> inputs) {
  const auto reals = function.format.is_float() ? column<float> : column<double>;
  const auto integers = column<std::int32_t>;
  const Signature signature = function.signature;
  first = (signature == Signature::OrderFirst ? integers : reals)(inputs, &Arguments::first);
  if (signature != Signature::Unary) {
    second = (signature == Signature::ExponentLast ? integers : reals)(inputs, &Arguments::second);
  }
}

std::vector<double> widen(const Function& function, std::span<const std::byte> results) {
  std::vector<double> values(results.size() / function.width());
  for (std::size_t index = 0; index < values.size(); ++index) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &results[index * function.width()], function.width());
    values[index] = function.format.from_bits(bits);
  }
  return values;
}

std::vector<const Function*> functions_named(const std::vector<std::string>& names) {
  std::vector<const Function*> chosen;
  std::vector<std::string> unknown = names;
  for (const Function& function : functions()) {
    const auto names_it = [&](const std::string& name) {
      return function.name == name || function.family == name;
    };
    if (names.empty() || std::ranges::any_of(names, names_it)) {
      chosen.push_back(&function);
    }
    std::erase_if(unknown, names_it);
  }
  if (!unknown.empty()) {
    throw std::invalid_argument("this build has no function or family '" + unknown[0] + "'");
  }
  return chosen;
}

std::string hex(double value) {
  std::ostringstream text;
  text << std::hexfloat << value;
  return text.str();
}

}  // namespace lockstep::tools

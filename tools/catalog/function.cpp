#include "catalog/function.hpp"

#include <sstream>

namespace lockstep::tools {
namespace {

template <class T, class First, class Second>
std::vector<double> run_kernel(const Function& function, std::span<const Arguments> inputs) {
  std::vector<T> results(inputs.size());
  function.kernel(std::ssize(inputs), results.data(),
                  column<First>(inputs, &Arguments::first).data(),
                  column<Second>(inputs, &Arguments::second).data());
  return {results.begin(), results.end()};
}

template <class T>
std::vector<double> run_kernel(const Function& function, std::span<const Arguments> inputs) {
  switch (function.signature) {
    case Signature::OrderFirst:
      return run_kernel<T, std::int32_t, T>(function, inputs);
    case Signature::ExponentLast:
      return run_kernel<T, T, std::int32_t>(function, inputs);
    default:
      return run_kernel<T, T, T>(function, inputs);
  }
}

double nearest_int32(double value) {
  return std::isnan(value) ? 0 : std::clamp(std::round(value), -0x1p31, 0x1p31 - 1) + 0.0;
}

}  // namespace

std::vector<double> Function::operator()(std::span<const Arguments> inputs) const {
  return format.is_float() ? run_kernel<float>(*this, inputs) : run_kernel<double>(*this, inputs);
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

std::string hex(double value) {
  std::ostringstream text;
  text << std::hexfloat << value;
  return text.str();
}

}  // namespace lockstep::tools

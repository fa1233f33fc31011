// Runs the cases that tensor/numpy_cases.py writes, for one element type.
#pragma once

#include <cmath>
#include <fstream>
#include <map>
#include <sstream>

#include "support/device.hpp"

namespace numpy_cases {

/// Wide enough for every 64-bit integer.
using Numbers = std::vector<long double>;
using Integers = std::vector<std::int64_t>;

struct Answer {
  std::string dtype;
  Integers shape;
  Numbers values;
};

template <class T>
std::string dtype_name() {
  return std::same_as<T, ls::half> ? "float16" : to_string(ls::detail::element_type<T>);
}

template <class A>
Answer answer_of(const A& array) {
  const auto shape = array.shape();
  const auto values = ls::to_vector(array);
  return {dtype_name<typename A::value_type>(),
          {shape.begin(), shape.end()},
          {values.begin(), values.end()}};
}

template <class T = long double>
std::vector<T> read_list(std::istream& line) {
  std::size_t count = 0;
  line >> count;
  std::vector<T> values;
  for (std::string word; count > 0 && line >> word; --count) {
    // A real is written with just enough digits for a double.
    const bool whole = word.find_first_not_of("-0123456789") == std::string::npos;
    values.push_back(static_cast<T>(whole ? std::strtold(word.c_str(), nullptr)
                                          : std::strtod(word.c_str(), nullptr)));
  }
  return values;
}

template <class T>
using Operand = ls::View<T, 3, Device>;
template <class T>
using Operations = std::map<std::string, Answer (*)(const Operand<T>&, const Integers&)>;

#define OPERATION(name, ...)                                                       \
  operations[name] = [](const Operand<T>& x, [[maybe_unused]] const Integers& p) { \
    return answer_of(__VA_ARGS__);                                                 \
  }

#define REDUCTION(name, function)                                         \
  operations[name] = [](const Operand<T>& x, const Integers& p) {         \
    return p.empty()       ? answer_of(function(x, std::array<int, 0>{})) \
           : p.size() == 1 ? answer_of(function(x, p[0]))                 \
           : p.size() == 2 ? answer_of(function(x, {p[1], p[0] - 3}))     \
                           : answer_of(function(x));                      \
  }

template <class T>
Operations<T> all_operations() {
  Operations<T> operations;
  REDUCTION("sum", ls::sum);
  REDUCTION("prod", ls::prod);
  REDUCTION("mean", ls::mean);
  REDUCTION("var", ls::var);
  REDUCTION("std", ls::stddev);
  REDUCTION("nansum", ls::nansum);
  REDUCTION("nanmean", ls::nanmean);
  REDUCTION("min", ls::min);
  REDUCTION("max", ls::max);
  REDUCTION("nanmin", ls::nanmin);
  REDUCTION("nanmax", ls::nanmax);
  REDUCTION("any", ls::any);
  REDUCTION("all", ls::all);
  REDUCTION("count_nonzero", ls::count_nonzero);
  REDUCTION("argmin", ls::argmin);
  REDUCTION("argmax", ls::argmax);
  OPERATION("cumsum", ls::cumsum(x, p[0]));
  OPERATION("cumprod", ls::cumprod(x, p[0]));
  OPERATION("concatenate", ls::concatenate(x, ls::flip(x), x, p[0]));
  OPERATION("stack", ls::stack(x, ls::flip(x), p[0]));
  OPERATION("roll", ls::roll(x, p[0], p[1]));
  OPERATION("repeat", ls::repeat(x, p[0], p[1]));
  OPERATION("tile", ls::tile(x, {p[0], p[1]}));
  OPERATION("moveaxis", ls::moveaxis(x, p[0], p[1]));
  OPERATION("expand_dims", ls::expand_dims(x, p[0]));
  OPERATION("squeeze", ls::squeeze(x, p[0]));
  OPERATION("diagonal", ls::diagonal(x, p[0], p[1], p[2]));
  OPERATION("sliding_window", ls::sliding_window(x, p[0], p[1]));
  OPERATION("take", ls::take(x, ls::view(p.data() + 1, {2, 2}).to(Device()), p[0]));
  OPERATION("take_along_axis",
            ls::take_along_axis(x, ls::view(p.data() + 1, x.shape()).to(Device()), p[0]));
  if constexpr (!std::same_as<T, bool>) {
    OPERATION("floor_divide", ls::floor_divide(x, ls::flip(x)));
    OPERATION("mod", ls::mod(x, ls::flip(x)));
  }
  if constexpr (!std::integral<T>) {
    OPERATION("softmax", ls::softmax(x, p[0]));
    OPERATION("log_softmax", ls::log_softmax(x, p[0]));
    OPERATION("logsumexp", ls::logsumexp(x, p[0]));
    OPERATION("layer_norm", ls::layer_norm(x, p[0], 0.25));
  }
  return operations;
}

#undef OPERATION
#undef REDUCTION

inline void expect_answer(const Answer& found, std::istream& line) {
  std::string dtype;
  line >> dtype;
  ASSERT_EQ(found.dtype, dtype);
  ASSERT_EQ(found.shape, read_list<std::int64_t>(line));
  const Numbers wanted = read_list(line);
  const Numbers tolerances = read_list(line);
  ASSERT_EQ(found.values.size(), wanted.size());
  for (std::size_t at = 0; at < wanted.size(); ++at) {
    const long double value = found.values[at];
    ASSERT_TRUE(value == wanted[at] || (std::isnan(value) && std::isnan(wanted[at])) ||
                std::abs(value - wanted[at]) <= tolerances[at % tolerances.size()])
        << "element " << at << " is " << value << ", not " << wanted[at];
  }
}

template <class T>
void run(const char* path) {
  const Operations<T> operations = all_operations<T>();
  std::map<std::string, int> seen;
  std::ifstream file(path);
  int number = 0;
  for (std::string text; std::getline(file, text) && !testing::Test::HasFailure();) {
    std::istringstream line(text);
    std::string operation;
    std::string dtype;
    line >> operation >> dtype;
    SCOPED_TRACE("line " + std::to_string(++number) + ": " + operation);
    if (dtype != dtype_name<T>()) {
      continue;
    }
    const Integers shape = read_list<std::int64_t>(line);
    auto stored = ls::empty<T>({shape[0], shape[1], shape[2]});
    std::ranges::copy(read_list<ls::detail::Computable<T>>(line), stored.data());
    const Integers order = read_list<std::int64_t>(line);
    const Integers steps = read_list<std::int64_t>(line);
    const Operand<T> x = ls::transpose(stored.to(Device()), {order[0], order[1], order[2]})(
        ls::step(steps[0]), ls::step(steps[1]), ls::step(steps[2]));
    expect_answer(operations.at(operation)(x, read_list<std::int64_t>(line)), line);
    ++seen[operation];
  }
  EXPECT_EQ(seen.size(), operations.size());
}

}  // namespace numpy_cases

// What each file in families/ says about its functions: the exact value, and where to look hard.
#pragma once

#include <functional>
#include <variant>

#include "accuracy/ball.hpp"
#include "catalog/inputs.hpp"

namespace lockstep::tools {

/// A double is a value by rule, such as -0, an infinity or NaN: rounded to the format under test,
/// it must be matched exactly. A ball is computed again with more bits until it is tight.
using Exact = std::variant<double, Ball>;

/// A function of one or two doubles, in the order of the call.
class Formula {
 public:
  Formula() = default;

  template <class Callable>
    requires std::invocable<Callable, double> || std::invocable<Callable, double, double>
  Formula(Callable callable)
      : call_([callable](Arguments arguments) -> Exact {
          if constexpr (std::invocable<Callable, double>) {
            return callable(arguments.first);
          } else {
            return callable(arguments.first, arguments.second);
          }
        }) {}

  explicit operator bool() const { return static_cast<bool>(call_); }

  /// Throws if no precision makes the ball tight.
  Exact operator()(Arguments arguments) const;

 private:
  std::function<Exact(Arguments)> call_;
};

/// Draws one input, which the caller rounds: `[](Random& random) { return Arguments{...}; }`.
using Sampler = std::function<Arguments(Random&)>;

struct Oracle {
  std::string_view name;
  /// A unary function's is never given NaN.
  Formula exact;
  /// Zeros, poles, interval edges and thresholds of the first real argument, for both formats.
  /// Each is checked with its neighbours and its negative, and at random distances.
  std::vector<double> points = {};
  std::vector<Sampler> samplers = {};
  /// If set, errors are in ULP of this value wherever it is larger than the exact one.
  Formula amplitude = {};
  /// If set, it replaces `exact` in float, for a function that depends on the format.
  Formula exact_in_float = {};
};

/// A family's file defines one of these at namespace scope.
struct Family {
  Family(std::initializer_list<Oracle> oracles);
};

/// Throws if the function has none.
const Oracle& oracle_for(const Function& function);

/// low, low + step, ... up to high.
std::vector<double> every(double step, double low, double high);
std::vector<double> joined(std::initializer_list<std::vector<double>> lists);
Sampler uniform(double low, double high);

/// One input's exact value, against which results are measured.
class Reference {
 public:
  Reference(const Function& function, Arguments arguments);

  /// In ULP; infinite for a wrong special value or a zero of the wrong sign.
  double error_of(double result) const;
  /// The double nearest to the exact value.
  double nearest() const;

 private:
  Format format_;
  Exact exact_;
  int ulp_exponent_ = 0;
};

}  // namespace lockstep::tools

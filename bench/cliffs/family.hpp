// An expression's type is fixed when it is compiled, so cases come in families: one formula, with
// its element types, rank and kinds of indexing.
#pragma once

#include <cmath>
#include <functional>

#include "inputs.hpp"

namespace cliffs {

struct Case {
  std::function<void()> run;
  /// Compares spots of what `run` wrote with a reference.
  std::function<bool()> check;
  std::function<std::string()> explain;
};

enum class Work : std::uint8_t { arithmetic, functions };

struct Family {
  std::string name;
  Work work;
  std::function<Case(Draw&)> draw;
};

using Families = std::vector<Family>;

Families arithmetic_families();
Families cast_families();
Families function_families();
Families indexing_families();
Families reduction_families();
Families scan_families();

inline constexpr int spots = 64;

/// The reference computes 16-bit reals in float, as Lockstep does.
template <class T>
auto widened(T value) {
  if constexpr (std::is_arithmetic_v<T>) {
    return value;
  } else {
    return static_cast<float>(value);
  }
}

/// Reals may differ by a few roundings at the given magnitude.
template <class T>
bool agrees(T found, auto wanted, double magnitude) {
  if constexpr (std::is_integral_v<T>) {
    return found == static_cast<T>(wanted);
  } else {
    const double tolerance = sizeof(T) == 2 ? 1e-2 : sizeof(T) == 4 ? 1e-5 : 1e-10;
    return std::abs(static_cast<double>(widened(found)) - static_cast<double>(wanted)) <=
           tolerance * magnitude;
  }
}

/// Assigns `formula(inputs...)` to a window of Ts. The formula takes arrays and numbers alike.
template <class T, int Rank, class... Inputs>
Family elementwise(const std::string& name, auto formula, Work work = Work::arithmetic) {
  const auto make = [formula](Draw& draw) {
    const Integers shape = draw.shape(Rank);
    const std::tuple<Inputs...> inputs{Inputs(draw, shape)...};
    const Window window = draw.target(sizeof(T), shape);
    const auto target = view_of<T, Rank>(draw.arena.target(), window, draw.arena.device());
    const auto expression =
        std::apply([&](const auto&... input) { return formula(input.array()...); }, inputs);
    const auto check = [=, &draw] {
      bool right = true;
      for (int count = 0; count != spots; ++count) {
        const Integers spot = draw.spot_in(shape);
        const auto wanted = std::apply(
            [&](const auto&... input) { return formula(widened(input.at(spot))...); }, inputs);
        right &= agrees(draw.arena.fetch<T>(draw.arena.target() + window.offset_of(spot)), wanted,
                        4 + std::abs(static_cast<double>(wanted)));
      }
      return right;
    };
    return Case{[=] { ls::View<T, Rank, Device>{target} = expression; }, check,
                [=] { return ls::explain(expression); }};
  };
  return {name, work, make};
}

}  // namespace cliffs

// Tries wrong types in every position of every function, beside a valid call.
#pragma once

#include "lockstep/tensor.hpp"

namespace lockstep::rejection {

struct Object {};

#if LOCKSTEP_DEVICE_PASS
using TooWide = Object;  // Device code has no long double.
#else
using TooWide = long double;
#endif

/// A class is refused even if it converts to a number.
template <class T>
struct Convertible {
  LOCKSTEP_FUNCTION operator T() const;
};

#define LOCKSTEP_DEFINE_PROBE(name, ...)                                         \
  struct name {                                                                  \
    template <class... Arguments>                                                \
    static LOCKSTEP_FUNCTION constexpr bool accepts() {                          \
      return requires(Arguments... arguments) { lockstep::name(arguments...); }; \
    }                                                                            \
  };
namespace probe {
LOCKSTEP_EXACT_FUNCTIONS(LOCKSTEP_DEFINE_PROBE)
LOCKSTEP_MATH_FUNCTIONS(LOCKSTEP_DEFINE_PROBE)
}  // namespace probe
#undef LOCKSTEP_DEFINE_PROBE

template <class Probe, class Signature>
struct Checks;

template <class Probe, class T, class... Valid>
struct Checks<Probe, T(Valid...)> {
  template <int At, class Wrong, int... Position>
  static LOCKSTEP_FUNCTION constexpr bool refuses(std::integer_sequence<int, Position...>) {
    return !Probe::template accepts<std::conditional_t<Position == At, Wrong, Valid>...>();
  }

  template <int At, class Parameter>
  static LOCKSTEP_FUNCTION constexpr bool guards_position() {
    constexpr detail::PositionsOf<Valid...> all;
    return refuses<At, Parameter*>(all) && refuses<At, Object>(all) &&
           refuses<At, Convertible<Parameter>>(all) && refuses<At, TooWide>(all) &&
           (Real<Parameter> || (refuses<At, float>(all) && refuses<At, double>(all)));
  }

  template <int... Position>
  static LOCKSTEP_FUNCTION constexpr bool guards(std::integer_sequence<int, Position...>) {
    return (guards_position<Position, Valid>() && ...);
  }

  static LOCKSTEP_FUNCTION constexpr bool accepts_valid() {
    return Probe::template accepts<Valid...>();
  }

  static LOCKSTEP_FUNCTION constexpr bool refuses_wrong() {
    return guards(detail::PositionsOf<Valid...>{}) && !Probe::template accepts<>() &&
           !Probe::template accepts<Valid..., T>();
  }
};

template <class T, int Arity>
using OfArity =
    std::conditional_t<Arity == 1, T(T), std::conditional_t<Arity == 2, T(T, T), T(T, T, T)>>;

}  // namespace lockstep::rejection

#define LOCKSTEP_ASSERT_TYPES(name, ...)                                                         \
  static_assert(rejection::Checks<rejection::probe::name, __VA_ARGS__>::accepts_valid(), #name); \
  static_assert(rejection::Checks<rejection::probe::name, __VA_ARGS__>::refuses_wrong(), #name); \
  ++checked;
#define LOCKSTEP_ASSERT_LISTED(name, Signature, ...)    \
  LOCKSTEP_ASSERT_TYPES(name, detail::Signature<float>) \
  LOCKSTEP_ASSERT_TYPES(name, detail::Signature<double>)
#define LOCKSTEP_ASSERT_EXACT(name, body, arity, ...)           \
  LOCKSTEP_ASSERT_TYPES(name, rejection::OfArity<float, arity>) \
  LOCKSTEP_ASSERT_TYPES(name, rejection::OfArity<double, arity>)

/// For the body of a function or a kernel. Adds the number of signatures to `checked`.
#define LOCKSTEP_ASSERT_ALL_TYPES                 \
  LOCKSTEP_EXACT_FUNCTIONS(LOCKSTEP_ASSERT_EXACT) \
  LOCKSTEP_MATH_FUNCTIONS(LOCKSTEP_ASSERT_LISTED)

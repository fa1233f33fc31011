// The host's copies of the math functions. The library holds one for each instruction set, which
// keeps their bodies out of users' builds and out of reach of users' flags.
#pragma once

#include <cstdint>

namespace lockstep::detail {

struct Errands;

template <class Function, class Signature>
struct Compiled;

template <class Function, class T, class... Arguments>
struct Compiled<Function, T(Arguments...)> {
  static T scalar(Arguments... arguments);

  /// Stores every NaN as the positive quiet one. `results` may be one of the inputs.
  static void array(std::int64_t count, T* results, const Arguments*... inputs,
                    Errands* errands = nullptr);
};

// The signatures that the list of functions names.
template <class T>
using Unary = T(T);
template <class T>
using Binary = T(T, T);
template <class T>
using OrderFirst = T(std::int32_t, T);
template <class T>
using ExponentLast = T(T, std::int32_t);

}  // namespace lockstep::detail

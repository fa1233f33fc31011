// Extremes and truths of 8- and 16-bit integers, in lanes of their own size: packets would widen
// them to 32 bits. Meeting an element twice changes none of these, so edges simply overlap.
#pragma once

#include "lockstep/kernel/cpu/lines.hpp"

namespace lockstep::detail {

template <class Op, class... Choices>
concept OneOf = (std::same_as<Op, Choices> || ...);

template <class T, class Op>
struct SqueezeLoop {
  template <class V>
  static LOCKSTEP_HOST_INLINE void meet(V& total, const T* values, std::int64_t ahead) {
    V next;
    __builtin_memcpy(&next.raw, values, sizeof(next.raw));
    prefetch(values, ahead);
    if constexpr (OneOf<Op, function::And>) {
      total.raw &= next.raw;
    } else if constexpr (OneOf<Op, function::Or>) {
      total.raw |= next.raw;
    } else if constexpr (OneOf<Op, function::minimum, function::fmin>) {
      total.raw = next.raw < total.raw ? next.raw : total.raw;
    } else {
      total.raw = total.raw < next.raw ? next.raw : total.raw;
    }
  }

  struct OneLane {
    T raw;
  };

  template <class Isa>
  static LOCKSTEP_HOST_INLINE void run(void* results, const void* values, const Squeezing* job) {
    using V = std::conditional_t<std::same_as<Isa, Scalar>, OneLane,
                                 Vector<T, 4 * Isa::template lanes<4>>>;
    constexpr std::int64_t lanes = sizeof(V) / sizeof(T);
    const auto [lines, elements, width, ahead] = *job;
    for (std::int64_t line = 0; line < lines; ++line) {
      for (std::int64_t done = 0; done < width; done += lanes) {
        const std::int64_t column = done + lanes < width ? done : width - lanes;
        const T* next = static_cast<const T*>(values) + line * elements + column;
        const T* const last = next + elements - width;
        V total;
        __builtin_memcpy(&total.raw, last, sizeof(total.raw));
        prefetch(last, ahead);
        for (; next < last; next += width) {
          meet(total, next, ahead);
        }
        __builtin_memcpy(static_cast<T*>(results) + line * width + column, &total.raw,
                         sizeof(total.raw));
      }
    }
  }
};

template <class T, class Op>
ReduceLoops::Squeeze squeeze_for([[maybe_unused]] IsaLevel level) {
  if constexpr (sizeof(T) < 4 && OneOf<Op, function::And, function::Or, function::minimum,
                                       function::fmin, function::maximum, function::fmax>) {
    return entry_point<SqueezeLoop<T, Op>, void*, const void*, const Squeezing*>(level);
  } else {
    return nullptr;
  }
}

}  // namespace lockstep::detail

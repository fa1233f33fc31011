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
  static LOCKSTEP_HOST_INLINE V load(const void* values) {
    V loaded;
    __builtin_memcpy(&loaded.raw, values, sizeof(loaded.raw));
    return loaded;
  }

  template <class V>
  static LOCKSTEP_HOST_INLINE void meet(V& total, const V& next) {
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

  template <class V>
  static LOCKSTEP_HOST_INLINE V column(const T* next, const Squeezing& job) {
    const T* const last = next + job.last;
    V total = load<V>(last);
    prefetch(last, job.values.ahead);
    for (; next < last; next += job.values.pitch) {
      meet(total, load<V>(next));
      prefetch(next, job.values.ahead);
    }
    return total;
  }

  template <class V>
  static LOCKSTEP_HOST_INLINE void store_halved(T* target, const V& total) {
    if constexpr (sizeof(V) == squeezed_bytes) {
      __builtin_memcpy(target, &total.raw, sizeof(V));
    } else {
      using Half = Vector<T, sizeof(V) / 2>;
      const auto* const bytes = reinterpret_cast<const std::byte*>(&total.raw);
      Half low = load<Half>(bytes);
      meet(low, load<Half>(bytes + sizeof(Half)));
      store_halved(target, low);
    }
  }

  template <class V>
  static LOCKSTEP_HOST_INLINE void halve(T* target, const Squeezing& job) {
    constexpr std::int64_t lanes = sizeof(V) / sizeof(T);
    if constexpr (sizeof(V) > squeezed_bytes) {
      if (job.width < lanes) {
        halve<Vector<T, sizeof(V) / 2>>(target, job);
        return;
      }
    }
    const T* first = static_cast<const T*>(job.values.first);
    for (std::int64_t line = 0; line < job.lines; ++line) {
      store_halved(target + line * (squeezed_bytes / int{sizeof(T)}),
                   column<V>(first + line * job.values.outer_pitch, job));
    }
  }

  struct OneLane {
    T raw;
  };

  template <class Isa>
  static LOCKSTEP_HOST_INLINE void run(void* results, const Squeezing* shared_job) {
    using V = std::conditional_t<std::same_as<Isa, Scalar>, OneLane,
                                 Vector<T, 4 * Isa::template lanes<4>>>;
    constexpr std::int64_t lanes = sizeof(V) / sizeof(T);
    const Squeezing job = *shared_job;
    T* target = static_cast<T*>(results);
    if constexpr (lanes > 1) {
      if (job.halves) {
        halve<V>(target, job);
        return;
      }
    }
    for (std::int64_t line = 0; line < job.lines; ++line, target += job.width) {
      const T* const first =
          static_cast<const T*>(job.values.first) + line * job.values.outer_pitch;
      for (std::int64_t done = 0; done < job.width; done += lanes) {
        const std::int64_t at = done + lanes < job.width ? done : job.width - lanes;
        const V total = column<V>(first + at, job);
        __builtin_memcpy(target + at, &total.raw, sizeof(V));
      }
    }
  }
};

template <class T, class Op>
ReduceLoops::Squeeze squeeze_for([[maybe_unused]] IsaLevel level) {
  if constexpr (sizeof(T) < 4 && OneOf<Op, function::And, function::Or, function::minimum,
                                       function::fmin, function::maximum, function::fmax>) {
    return entry_point<SqueezeLoop<T, Op>, void*, const Squeezing*>(level);
  } else {
    return nullptr;
  }
}

}  // namespace lockstep::detail

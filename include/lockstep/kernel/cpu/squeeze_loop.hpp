// Extremes and truths, lane by lane, and in lanes of their own size: packets would widen 8- and
// 16-bit integers. Meeting an element twice changes none of these, so edges simply overlap.
#pragma once

#include "lockstep/kernel/cpu/fused_loop.hpp"
#include "lockstep/kernel/cpu/lines.hpp"

namespace lockstep::detail {

template <class Op>
concept TakesLeast = OneOf<Op, function::minimum, function::fmin>;

/// What some vectors of integers come to.
template <class V, class Op, bool AreReals>
struct Meeting {
  V total;

  LOCKSTEP_HOST_INLINE explicit Meeting(const V& first) : total(first) {}

  LOCKSTEP_HOST_INLINE void take(const Meeting& other) {
    const auto& next = other.total.raw;
    if constexpr (OneOf<Op, function::And>) {
      total.raw &= next;
    } else if constexpr (OneOf<Op, function::Or>) {
      total.raw |= next;
    } else if constexpr (TakesLeast<Op>) {
      total.raw = next < total.raw ? next : total.raw;
    } else {
      total.raw = total.raw < next ? next : total.raw;
    }
  }

  LOCKSTEP_HOST_INLINE V result() const { return total; }
};

/// The bits of reals meet as integers, which need no masks. Among three of their extremes are the
/// real's, and a NaN if there is any.
template <class Bits, int Bytes, class Op>
struct Meeting<Vector<Bits, Bytes>, Op, true> {
  using V = Vector<Bits, Bytes>;
  using Signed = Vector<std::make_signed_t<Bits>, Bytes>;
  using T = std::conditional_t<sizeof(Bits) == 4, float, double>;

  Meeting<Signed, function::maximum, false> highest;
  Meeting<V, function::maximum, false> lowest;
  Meeting<V, function::minimum, false> nearest;

  LOCKSTEP_HOST_INLINE explicit Meeting(const V& first)
      : highest(Signed(first.raw)), lowest(first), nearest(first) {}

  LOCKSTEP_HOST_INLINE void take(const Meeting& other) {
    highest.take(other.highest);
    lowest.take(other.lowest);
    nearest.take(other.nearest);
  }

  /// `highest` holds if any is positive, `lowest` if any is negative, and otherwise `nearest` to 0.
  LOCKSTEP_HOST_INLINE V result() const {
    const auto& high = highest.total.raw;
    const auto& low = lowest.total.raw;
    if constexpr (TakesLeast<Op>) {
      const V least(Signed(low).raw < 0 ? low : nearest.total.raw);
      return V(high > __builtin_bit_cast(std::make_signed_t<Bits>, infinity<T>) ? V(high).raw
                                                                                : least.raw);
    } else {
      const V greatest(high < 0 ? nearest.total.raw : V(high).raw);
      return V(low > __builtin_bit_cast(Bits, -infinity<T>) ? low : greatest.raw);
    }
  }
};

template <class Element, class Op>
struct SqueezeLoop {
  using T = std::conditional_t<Real<Element>, UnsignedOfSize<sizeof(Element)>, Element>;
  template <class V>
  using Total = Meeting<V, Op, Real<Element>>;

  template <class V>
  static LOCKSTEP_HOST_INLINE Total<V> load(const void* values) {
    V loaded;
    __builtin_memcpy(&loaded.raw, values, sizeof(loaded.raw));
    return Total<V>(loaded);
  }

  /// Pieces meet in pairs first, which halves the chain.
  template <class V>
  static LOCKSTEP_HOST_INLINE V column(const T* next, const Squeezing& job) {
    const std::int64_t pitch = job.values.pitch;
    const auto fetch = [&](const T* piece) __attribute__((always_inline)) {
      prefetch(piece, job.values.ahead);
      return load<V>(piece);
    };
    const T* const last = next + job.last;
    Total<V> total = fetch(next);
    for (; last - next > 2 * pitch; next += 2 * pitch) {
      Total<V> pair = fetch(next + pitch);
      pair.take(fetch(next + 2 * pitch));
      total.take(pair);
    }
    total.take(fetch(last - next > pitch ? next + pitch : last));
    total.take(fetch(last));
    return total.result();
  }

  template <class V>
  static LOCKSTEP_HOST_INLINE void store_halved(T* target, const V& total) {
    if constexpr (sizeof(V) == squeezed_bytes) {
      __builtin_memcpy(target, &total.raw, sizeof(V));
    } else {
      using Half = Vector<T, sizeof(V) / 2>;
      const auto* const bytes = reinterpret_cast<const std::byte*>(&total.raw);
      Total<Half> low = load<Half>(bytes);
      low.take(load<Half>(bytes + sizeof(Half)));
      store_halved(target, low.result());
    }
  }

  /// In the widest vectors that a piece fills.
  template <class V>
  static LOCKSTEP_HOST_INLINE void squeeze(T* target, const Squeezing job) {
    constexpr std::int64_t lanes = sizeof(V) / sizeof(T);
    if constexpr (sizeof(V) > squeezed_bytes) {
      if (job.width < lanes) {
        squeeze<Vector<T, sizeof(V) / 2>>(target, job);
        return;
      }
    }
    if (job.halves) {
      const T* first = static_cast<const T*>(job.values.first);
      for (std::int64_t line = 0; line < job.lines; ++line) {
        store_halved(target + line * (squeezed_bytes / int{sizeof(T)}),
                     column<V>(first + line * job.values.outer_pitch, job));
      }
      return;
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

  template <class Isa>
  static LOCKSTEP_HOST_INLINE void run([[maybe_unused]] void* results,
                                       [[maybe_unused]] const Squeezing* job) {
    if constexpr (!std::same_as<Isa, Scalar>) {
      squeeze<Vector<T, 4 * Isa::template lanes<4>>>(static_cast<T*>(results), *job);
    }
  }
};

/// fmin and fmax of reals pass over NaNs, which would hide the others' extremes.
template <class T, class Op>
ReduceLoops::Squeeze squeeze_for([[maybe_unused]] IsaLevel level) {
  if constexpr (OneOf<Op, function::minimum, function::maximum, Larger> ||
                (Integer<T> &&
                 OneOf<Op, function::And, function::Or, function::fmin, function::fmax>)) {
    return level == IsaLevel::scalar
               ? nullptr
               : entry_point<SqueezeLoop<T, Op>, void*, const Squeezing*>(level);
  } else {
    return nullptr;
  }
}

}  // namespace lockstep::detail

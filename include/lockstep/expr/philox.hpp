// The Philox4x32-10 generator of Salmon, Moraes, Dror and Shaw (2011), and distributions on it.
#pragma once

#include "lockstep/integer/wide_arithmetic.hpp"
#include "lockstep/math.hpp"

namespace lockstep {

/// Each pair of key and stream names an independent sequence.
struct Seed {
  template <Integer Key, Integer Stream = int>
  constexpr Seed(Key the_key, Stream the_stream = 0)
      : key(static_cast<std::uint64_t>(the_key)), stream(static_cast<std::uint64_t>(the_stream)) {}

  std::uint64_t key;
  std::uint64_t stream;
};

namespace detail {

template <class Words>
struct RandomBits {
  Words low;
  Words high;
};

/// The 128 bits for one index. Each 32-bit word rides in a 64-bit lane, whose upper half is
/// ignored.
template <class P>
LOCKSTEP_INLINE auto philox(const P& index, Seed seed) {
  using Words = typename P::Unsigned;
  Words state[4] = {index.unsigned_lanes(), index.unsigned_lanes() >> 32, seed.stream,
                    seed.stream >> 32};
  auto first_key = static_cast<std::uint32_t>(seed.key);
  auto second_key = static_cast<std::uint32_t>(seed.key >> 32);
  LOCKSTEP_UNROLL
  for (int round = 0; round < 10; ++round) {
    const Words first = multiply_halves(state[0], Words(0xd2511f53U));
    const Words second = multiply_halves(state[2], Words(0xcd9e8d57U));
    state[0] = second >> 32 ^ state[1] ^ first_key;
    state[1] = second;
    state[2] = first >> 32 ^ state[3] ^ second_key;
    state[3] = first;
    first_key += 0x9e3779b9U;
    second_key += 0xbb67ae85U;
  }
  return RandomBits<Words>{state[1] << 32 | (state[0] & 0xffffffffU),
                           state[3] << 32 | (state[2] & 0xffffffffU)};
}

/// An operation from an element's index to its value.
struct Draw : Operation<1, Domain::anything> {
  static constexpr const char* name = "random";
  Seed seed;
};

/// A multiple of 2^-Digits in [0, 1).
template <Real T, int Digits>
struct DrawUniform : Draw {
  template <class P>
  LOCKSTEP_INLINE auto operator()(const P& index) const {
    const auto steps = convert<SignedOfSize<sizeof(T)>>(philox(index, seed).low >> (64 - Digits));
    return convert<T>(steps) * (T(1) / static_cast<T>(std::uint64_t{1} << Digits));
  }
};

/// A probability in (0, 1/2], finely spaced near 0, with a random sign.
template <Real T>
struct DrawTail : Draw {
  template <class P>
  LOCKSTEP_INLINE auto operator()(const P& index) const {
    constexpr int bits = bit_count<T>;
    const auto odd = convert<SignedOfSize<sizeof(T)>>(philox(index, seed).low >> (64 - bits)) | 1;
    return convert<T>(odd) * per_precision<T>(0x1p-32F, 0x1p-64);
  }
};

struct SignedQuantile {
  template <class P>
  LOCKSTEP_INLINE P operator()(const P& tail) const {
    return times_sign(function::normcdfinv{}(abs(tail)), tail);
  }
};

/// first + floor(span * u), for a u of 128 bits: the bias is below 2^-64.
struct DrawInteger : Draw {
  std::uint64_t first;
  std::uint64_t span;

  template <class P>
  LOCKSTEP_INLINE auto operator()(const P& index) const {
    using Words = typename P::Unsigned;
    const RandomBits<Words> bits = philox(index, seed);
    const Words carry = portable::multiply_add_high(bits.high, Words(span), Words(0));
    return portable::multiply_add_high(bits.low, Words(span), carry) + first;
  }
};

}  // namespace detail
}  // namespace lockstep

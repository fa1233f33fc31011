// Memory through which the groups of one launch hand values to later groups.
//
// A word holds 32 bits of a value below the launch's tag, and is written and read whole. So a
// value needs no fence, and a board that an earlier launch used needs no clearing.
#pragma once

#include <memory>

#include "lockstep/kernel/gpu/evaluate.hpp"

namespace lockstep::detail::gpu {

/// No word holds the tag yet, and the tag is not 0.
struct Board {
  std::shared_ptr<void> words;
  std::uint32_t tag = 0;
};

/// A device that starts groups in the order of their numbers, and lets them all make progress. A
/// group may then wait for an earlier one.
template <class Device>
concept HasBoards = requires(const Device& device) { device.board(std::int64_t{}); };

/// A board as a kernel sees it: an array of Ts, each of which is posted once.
template <class T>
struct Posts {
  using Bits = UnsignedOfSize<sizeof(T)>;
  static constexpr int words_each = sizeof(T) > 4 ? 2 : 1;

  explicit Posts(const Board& board)
      : words(static_cast<std::uint64_t*>(board.words.get())), tag(board.tag) {}

  LOCKSTEP_DEVICE_INLINE void post(std::int64_t entry, T value) const {
    LOCKSTEP_UNROLL
    for (int part = 0; part < words_each; ++part) {
      words[entry * words_each + part] = tagged(value, part);
    }
  }

  /// Waits for `count` entries that lie `distance` apart and end at `last`. Fills come before them.
  template <int Most>
  LOCKSTEP_DEVICE_INLINE Row<T, Most> ending(std::int64_t last, std::int64_t distance, int count,
                                             T fill) const {
    Row<std::uint64_t, Most * words_each> found;
    LOCKSTEP_UNROLL
    for (int at = 0; at < Most * words_each; ++at) {
      found[at] = at / words_each < count ? 0 : tagged(fill, at % words_each);
    }
    for (bool complete = false; !complete;) {
      const volatile std::uint64_t* entry = words + last * words_each;
      LOCKSTEP_UNROLL
      for (int at = 0; at < Most * words_each; ++at) {
        if (!is_tagged(found[at])) {
          found[at] = entry[at % words_each];
        }
        entry -= (at + 1) % words_each == 0 ? distance * words_each : 0;
      }
      complete = true;
      LOCKSTEP_UNROLL
      for (int at = 0; at < Most * words_each; ++at) {
        complete = complete & is_tagged(found[at]);
      }
    }
    Row<T, Most> values;
    LOCKSTEP_UNROLL
    for (int back = 0; back < Most; ++back) {
      const std::uint64_t bits =
          found[(back + 1) * words_each - 1] << 32 | (found[back * words_each] & 0xffffffff);
      values[Most - 1 - back] = __builtin_bit_cast(T, static_cast<Bits>(bits));
    }
    return values;
  }

  volatile std::uint64_t* words;
  std::uint32_t tag;

 private:
  LOCKSTEP_DEVICE_INLINE std::uint64_t tagged(T value, int part) const {
    const std::uint64_t bits = __builtin_bit_cast(Bits, value);
    return std::uint64_t{tag} << 32 | static_cast<std::uint32_t>(bits >> 32 * part);
  }

  LOCKSTEP_DEVICE_INLINE bool is_tagged(std::uint64_t word) const {
    return static_cast<std::uint32_t>(word >> 32) == tag;
  }
};

}  // namespace lockstep::detail::gpu

// Traffic with memory that can be done at any time during a patch. Loops that would leave memory
// idle take a little of it at each step.
#pragma once

#include <algorithm>
#include <cstring>
#include <vector>

#include "lockstep/packet/dispatch.hpp"
#include "lockstep/packet/memory.hpp"

namespace lockstep::detail {

struct PrefetchLine {
  template <int Width>
  static LOCKSTEP_ALWAYS_INLINE void take(const std::byte* line, std::int64_t shift) {
    prefetch(line, shift);
  }
};

/// Copies a line to an aligned place, past the cache.
struct StreamLine {
#if LOCKSTEP_X86
  LOCKSTEP_AVX512 static void in_one(std::byte* target, const std::byte* line) {
    _mm512_stream_si512(reinterpret_cast<__m512i*>(target), _mm512_loadu_si512(line));
  }
#endif

  template <int Width>
  static LOCKSTEP_HOST_INLINE void copy(std::byte* target, const std::byte* line) {
#if LOCKSTEP_X86
    if constexpr (Width == 64) {
      in_one(target, line);
    } else {
      LOCKSTEP_UNROLL
      for (std::size_t at = 0; at < 64; at += sizeof(__m128i)) {
        _mm_stream_si128(reinterpret_cast<__m128i*>(target + at),
                         _mm_loadu_si128(reinterpret_cast<const __m128i_u*>(line + at)));
      }
    }
#else
    std::memcpy(target, line, 64);
#endif
  }

  template <int Width>
  static LOCKSTEP_HOST_INLINE void take(const std::byte* line, std::int64_t shift) {
    const auto address =
        reinterpret_cast<std::uintptr_t>(line) + static_cast<std::uintptr_t>(shift);
    copy<Width>(reinterpret_cast<std::byte*>(address), line);  // NOLINT(*-no-int-to-ptr)
  }
};

/// A list of runs of lines, and how far it has been taken.
template <class Action>
class Errand {
 public:
  /// For the lines from `first` on, the action takes those `shift` bytes further.
  void add(const void* first, std::int64_t lines, std::int64_t shift) {
    runs_.push_back({static_cast<const std::byte*>(first), shift, lines});
    lines_ += lines;
  }

  /// Forgets what is left. The next list is spread as this one's steps would have spread it.
  void clear() {
    share_ = steps_ == 0 ? 0 : (lines_ + steps_ - 1) / steps_;
    runs_.clear();
    next_ = 0;
    lines_ = steps_ = run_.lines = 0;
  }

  /// For a loop with registers of this many bytes.
  template <int Width>
  LOCKSTEP_HOST_INLINE void step() {
    ++steps_;
    take<Width>(share_);
  }

  template <int Width>
  LOCKSTEP_HOST_INLINE void finish() {
    take<Width>(lines_);
  }

 private:
  struct Run {
    const std::byte* first = nullptr;
    std::int64_t shift = 0;
    std::int64_t lines = 0;
  };

  template <int Width>
  LOCKSTEP_HOST_INLINE void take(std::int64_t wanted) {
    while (wanted > 0 && (run_.lines > 0 || next_ < runs_.size())) {
      const Run& run = run_.lines > 0 ? run_ : runs_[next_++];
      const std::int64_t shift = run.shift;
      const std::int64_t lines = std::min(wanted, run.lines);
      const std::byte* line = run.first;
      const std::byte* const end = line + 64 * lines;
      run_.lines = run.lines - lines;
      run_.shift = shift;
      run_.first = end;
      wanted -= lines;
      for (; end - line > 64; line += 128) {
        Action::template take<Width>(line, shift);
        Action::template take<Width>(line + 64, shift);
      }
      if (line != end) {
        Action::template take<Width>(line, shift);
      }
    }
  }

  std::vector<Run> runs_;
  std::int64_t lines_ = 0;
  std::size_t next_ = 0;
  Run run_;
  /// The lines that a step takes, and the steps so far.
  std::int64_t share_ = 0;
  std::int64_t steps_ = 0;
};

struct Errands {
  /// What the next patch reads and writes.
  Errand<PrefetchLine> prefetches;
  /// The last patch's results.
  Errand<StreamLine> stores;

  /// The share of the stores that goes before a loop that takes none itself.
  void store_share();
  /// Leaves none.
  void finish_stores();
};

}  // namespace lockstep::detail

// The cache lines of a tile, in the order of their runs. A kernel that reads across the runs
// prefetches the next tile from this, a share at a time.
#pragma once

#include <vector>

#include "kernel/cpu/bits.hpp"
#include "kernel/cpu/prefetch_far.hpp"
#include "lockstep/layout/axis_map.hpp"

namespace lockstep::detail {

class LineList {
 public:
  /// The bytes from `first` up to `end`, which join the last run if they touch it.
  void add(std::int64_t first, std::int64_t end) {
    if (first > run_.last + cache_line || end < run_.first - cache_line) {
      close_run();
    }
    run_ = is_open() ? Interval{std::min(run_.first, first), std::max(run_.last, end - 1)}
                     : Interval{first, end - 1};
  }

  /// Ends the list.
  void share_among(std::int64_t steps) {
    close_run();
    share_ = divide_up(std::ssize(offsets_), steps);
  }

  LOCKSTEP_ALWAYS_INLINE void prefetch_share(std::int64_t step, const void* base,
                                             std::int64_t ahead) const {
    const std::int64_t end = std::min(std::ssize(offsets_), (step + 1) * share_);
#pragma GCC unroll 2
    for (std::int64_t at = step * share_; at < end; ++at) {
      prefetch_far(base, ahead + offsets_.data()[at]);
    }
  }

 private:
  bool is_open() const { return run_.first <= run_.last; }

  void close_run() {
    if (is_open()) {
      for (std::int64_t offset = run_.first; offset < run_.last; offset += cache_line) {
        offsets_.push_back(offset);
      }
      offsets_.push_back(run_.last);
    }
    run_ = {0, -1};
  }

  std::vector<std::int64_t> offsets_;
  std::int64_t share_ = 0;
  Interval run_{0, -1};
};

}  // namespace lockstep::detail

// One thread's search for the leaders of some lines, a block at a time.
#pragma once

#include "kernel/cpu/bits.hpp"
#include "kernel/cpu/place_loops.hpp"
#include "kernel/cpu/workspace.hpp"

namespace lockstep::detail {

/// Narrow rows are joined, 16 at a time, into rows that fill their packets. Each line then has 16
/// leaders, of which the best wins at the end.
template <class T, bool Largest>
class PlaceFinder {
 public:
  explicit PlaceFinder(Block largest)
      : joined_(largest.inner > 1 && largest.inner < least_lone_row &&
                        largest.length >= 16 * most_lanes
                    ? most_lanes
                    : 1),
        buffers_(2, largest.outer * largest.inner * joined_) {}

  /// The block starts `at` places into its lines. If it ends them, their places may go to
  /// `results`; it returns whether they did.
  bool take(const BlockRows& rows, std::int64_t at, std::int64_t* results) {
    if (joined_ == 1) {
      const Leaders<T> all = leaders(0, at, results);
      loop_(&rows, &all);
      return results != nullptr;
    }
    const std::int64_t length = rows.block.length;
    const std::int64_t inner = rows.block.inner;
    taken_ = at + length;
    for (std::int64_t outer = 0; outer < rows.block.outer; ++outer) {
      const auto run = [&](std::int64_t first, Block block) {
        const T* const values = static_cast<const T*>(rows.values.first) +
                                outer * rows.values.outer_pitch + first * inner;
        const BlockRows part{block, dense_block(values, block, rows.values.ahead)};
        const Leaders<T> own = leaders(outer * joined_ * inner, (at + first) / joined_, nullptr);
        loop_(&part, &own);
      };
      if (length >= joined_) {
        run(0, {1, length / joined_, joined_ * inner});
      }
      run(length - length % joined_, {1, 1, length % joined_ * inner});
    }
    return false;
  }

  /// A line's extreme, and its first place.
  std::pair<T, std::int64_t> leader(std::int64_t outer, std::int64_t column,
                                    std::int64_t inner) const {
    const Leaders<T> all = leaders(outer * joined_ * inner + column, 0, nullptr);
    std::pair<T, std::int64_t> best{all.values[0], all.places[0] * joined_};
    for (std::int64_t row = 1; row < std::min(joined_, taken_); ++row) {
      const T value = all.values[row * inner];
      const std::int64_t place = all.places[row * inner] * joined_ + row;
      if (beats<Largest>(value, best.first) ||
          (!beats<Largest>(best.first, value) && place < best.second)) {
        best = {value, place};
      }
    }
    return best;
  }

 private:
  using Place = typename Leaders<T>::Place;

  Leaders<T> leaders(std::int64_t first, std::int64_t start, std::int64_t* results) const {
    return {static_cast<T*>(buffers_[0]) + first, static_cast<Place*>(buffers_[1]) + first,
            static_cast<Place>(start), results};
  }

  void (*loop_)(const BlockRows*, const Leaders<T>*) =
      entry_point<PlaceLoop<T, Largest>, const BlockRows*, const Leaders<T>*>(active_isa());
  std::int64_t joined_;
  /// The rows so far.
  std::int64_t taken_ = 0;
  Workspace buffers_;
};

}  // namespace lockstep::detail

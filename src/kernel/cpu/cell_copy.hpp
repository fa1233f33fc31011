// Copies a small pattern of elements, a cell, in many places. A cell fills at most one register of
// the target. Its pattern is arbitrary, so steps, flips, short rows, interleaving and pads are one
// case: it is worked out once, as the permutes that pick from a few windows on the source.
#pragma once

#include <span>

#include "kernel/cpu/box.hpp"
#include "packet/picker.hpp"

namespace lockstep::detail {

/// Where cells go: a row of them from each start.
struct Places {
  std::vector<Move> starts;
  std::int64_t count = 1;
  Move pace{};
  /// Whether a whole register may be stored, since later cells overwrite what lies past each.
  bool spill = false;
  /// The last place in the source at which a cell starts.
  std::int64_t furthest = 0;
};

class CellCopy {
 public:
  /// The moves are in order of `to`, from 0. `uses` is about how many places there will be.
  CellCopy(std::vector<Move> moves, int element_size, std::uint64_t fill, std::int64_t uses);

  void run(const Ends& ends, const Places& places) const {
    const Runs& runs = ends.limit - ends.from - places.furthest < reach_ ? near_limit_ : runs_;
    runs[ends.ahead.to != 0 || ends.ahead.from != 0 ? 1 : 0](this, &ends, &places);
  }

 private:
  template <class T>
  struct ByElements;
  template <class P, int Windows, bool Prefetches>
  struct ByRegisters;

  /// Without prefetching, and with it.
  using Runs = std::array<void (*)(const CellCopy*, const Ends*, const Places*), 2>;

  template <class P, int Windows>
  static Runs runs_with();

  /// Returns false if single elements would be faster.
  bool plan_windows(PickerShape picker, int element_size, std::int64_t uses);

  std::vector<Move> moves_;
  /// The fill, repeated.
  std::uint64_t fill_;
  Outlet outlet_;
  /// The bytes from the first source to the end of the last. Windows lie within them if they fit.
  std::int64_t span_ = 0;
  std::int64_t last_source_ = 0;
  /// For stores of the whole register, and for an outlet of two parts.
  std::vector<Window> windows_;
  std::vector<Window> fitted_;
  Runs runs_{};
  /// Where a window that is wider than its sources ends, and what to run if that is past the limit.
  std::int64_t reach_ = lowest<std::int64_t>;
  Runs near_limit_{};
};

}  // namespace lockstep::detail

// Copies a small pattern of elements, a cell, in many places. The pattern is arbitrary, so steps,
// flips, short rows, interleaving and pads are one case. It is worked out once, as the permutes
// that fill each register of the target from a few windows on the source.
#pragma once

#include <span>
#include <vector>

#include "packet/picker.hpp"

namespace lockstep::detail {

/// Offsets in bytes.
struct Move {
  std::int64_t to;
  std::int64_t from;
};

/// The `from` of an element that is the fill.
inline constexpr std::int64_t absent = lowest<std::int64_t>;

/// Where cells go: a row of them from each start.
struct Places {
  std::span<const Move> starts;
  std::int64_t count;
  Move pace;
  /// How far on lies what is worth prefetching.
  Move ahead;
};

class CellCopy {
 public:
  /// The moves are in order of `to`. `uses` is about how many places there will be.
  CellCopy(std::vector<Move> moves, int element_size, std::uint64_t fill, std::int64_t uses);

  /// Writes the cell's elements and no others, and reads nothing outside the span of its sources.
  void run(std::byte* target, const std::byte* source, const Places& places) const {
    run_(this, target, source, &places);
  }

 private:
  /// One register of the target.
  struct Step {
    std::int64_t to;
    std::uint64_t lanes;
    std::size_t first_window;
    std::size_t windows;
    /// Whether it stores a whole register.
    bool whole;
  };

  template <class T>
  static void by_elements(const CellCopy* cell, std::byte* target, const std::byte* source,
                          const Places* places);
  template <class P>
  struct ByRegisters;

  /// Returns false if single elements would be faster.
  bool plan_steps(PickerShape picker, int element_size);
  void add_windows(std::span<const Move> moves, PickerShape picker, int element_size,
                   std::int64_t last_start);

  std::vector<Move> moves_;
  /// The fill, repeated.
  std::uint64_t fill_;
  /// Whether the sources span a register, so that windows are loaded whole. Processors prefetch
  /// only for such loads.
  bool wide_ = false;
  std::vector<Step> steps_;
  std::vector<Window> windows_;
  void (*run_)(const CellCopy*, std::byte*, const std::byte*, const Places*) = nullptr;
};

}  // namespace lockstep::detail

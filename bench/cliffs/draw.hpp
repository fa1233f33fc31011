// Everything about a case that comes from the seed.
#pragma once

#include <random>

#include "arena.hpp"

namespace cliffs {

/// Draws the shape and the windows of one case, and keeps its description and its floor.
class Draw {
 public:
  Draw(Arena& memory, std::uint64_t seed, int number, double fewest, double most);

  /// From 0 up to, but not including, the bound.
  std::int64_t below(std::int64_t bound);
  std::size_t axis_of(const Integers& shape);
  /// Any index, but often the first or the last of an axis.
  Integers spot_in(const Integers& shape);

  Integers shape(int rank);
  /// A window on memory that no other source shares.
  Window source(int element_size, const Integers& shape, bool may_broadcast);
  Window target(int element_size, const Integers& shape);
  /// Counts a result that the library allocates.
  void result(int element_size, const Integers& shape);
  void note(const std::string& text) { description += ' ' + text; }

  Arena& arena;
  std::string description;
  std::int64_t elements = 0;
  std::int64_t floor_bytes = 0;

 private:
  bool chance(int percent) { return below(100) < percent; }
  double fraction();
  std::int64_t extent_near(double wanted);
  /// Returns the window, and the bytes of the array that it was cut from.
  std::pair<Window, std::int64_t> cut(int element_size, const Integers& shape, bool may_broadcast);
  std::pair<Window, std::int64_t> cut_to_fit(int element_size, const Integers& shape,
                                             bool may_broadcast);

  std::mt19937_64 random_;
  double wanted_elements_;
  std::int64_t used_bytes_ = 0;
};

}  // namespace cliffs

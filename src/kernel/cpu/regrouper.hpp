// Changes the order of the axes of some values in the cache, and pads the first axis.
#pragma once

#include "kernel/cpu/gatherer.hpp"

namespace lockstep::detail {

class Regrouper {
 public:
  /// The result's shape, and the strides of the values.
  struct Layout {
    Shape shape;
    Slots strides;
    /// What lies beyond this along the first axis is the fill.
    std::int64_t present;

    static Layout of(std::array<std::int64_t, 3> extents, std::array<std::int64_t, 3> strides) {
      return {{3, {{extents[0], extents[1], extents[2], 1, 1, 1, 1, 1}}},
              {{strides[0], strides[1], strides[2]}},
              extents[0]};
    }

    friend bool operator==(const Layout&, const Layout&) = default;
  };

  /// `uses` is about how many elements it will copy in all.
  Regrouper(int element_size, std::uint64_t fill, std::int64_t uses)
      : element_size_(element_size), fill_(fill), uses_(uses) {}

  /// With `runs_on`, the next values are likely to follow these in memory.
  void copy(void* results, const void* values, const Layout& layout, bool runs_on);

 private:
  int element_size_;
  std::uint64_t fill_;
  std::int64_t uses_;
  std::vector<std::pair<Layout, Gatherer>> known_;
};

}  // namespace lockstep::detail

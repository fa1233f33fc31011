// Estimates of an assignment's time, by which its kernel and its tile are chosen.
#pragma once

#include "kernel/gpu/traffic.hpp"

namespace lockstep::detail::gpu {

/// The columns, then the rows.
using Sides = std::array<SlotOrder, 2>;

/// The members are those of a Tiling.
struct TileShape {
  Sides sides;
  std::array<int, 2> bits{};
  std::int64_t strip = 0;
  unsigned turned = 0;
  bool rows_first = false;
};

class MapCosts {
 public:
  explicit MapCosts(const Plan& plan);

  /// The memory orders of the two sources that suit the stepped kernel least. Null for one that
  /// suits it well.
  std::array<const SlotOrder*, 2> orders_in_trouble() const;

  double of_steps() const;

  /// Also decides which sources are turned, and the order of the tiles.
  double of_tiles(TileShape& tile) const;

 private:
  struct Array {
    Strides strides;
    /// Of the loops, where it has elements.
    double share;
  };

  const Plan& plan_;
  Strides target_;
  bool writes_whole_sectors_;
  std::vector<Array> sources_;
};

}  // namespace lockstep::detail::gpu

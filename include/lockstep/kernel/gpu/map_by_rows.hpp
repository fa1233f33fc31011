// The stepped kernel, entered by row and column. A device that makes vector lanes of its threads
// must see at compile time that their elements are neighbours, or it gathers and scatters them.
#pragma once

#include "lockstep/kernel/gpu/map_stepped.hpp"

namespace lockstep::detail::gpu {

/// Whether rows are long, and every array runs along them with a stride of 1.
bool has_plain_rows(const Plan& plan);

/// An access whose box is where every source has elements.
Access common_box(const Plan& plan);

template <class Formula, int Rank, bool Boxed>
struct MapByRows {
  static constexpr Stepping along_rows{0, 1};

  MapByRows(const Formula& formula, const Plan& plan)
      : map(formula, plan, along_rows), interior(common_box(plan), along_rows) {}

  /// A column may be past the end. `all_lanes` tells whether its argument is true in every thread
  /// of the same vector.
  template <class AllLanes>
  LOCKSTEP_DEVICE_INLINE void operator()(std::uint32_t row, std::size_t column,
                                         AllLanes all_lanes) const {
    const auto step_at = static_cast<std::uint32_t>(column);
    Cursor<std::uint32_t, Rank> cursor{map.decode.row_start(row), step_at, 1, step_at < map.extent,
                                       column};
    // Two calls, so that one is compiled without masks.
    if (all_lanes(interior.template holds<1>(cursor)[0])) {
      cursor.interior = true;
      map.assign(cursor);
    } else {
      map.assign(cursor);
    }
  }

  SteppedMap<Formula, std::int32_t, Rank, Boxed, 0, 1> map;
  Box<std::uint32_t, Rank> interior;
};

}  // namespace lockstep::detail::gpu

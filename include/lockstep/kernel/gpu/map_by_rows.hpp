// The stepped kernel, entered by row and column. A device that makes vector lanes of its threads
// must see at compile time that their elements are neighbours, or it gathers and scatters them.
#pragma once

#include "lockstep/kernel/gpu/map_stepped.hpp"

namespace lockstep::detail::gpu {

/// Whether rows are long, and every array runs along them with a stride of 1.
bool has_plain_rows(const Plan& plan);

template <class Formula, int Rank, bool Boxed>
struct MapByRows {
  MapByRows(const Formula& formula, const Plan& plan)
      : map(formula, plan, {0, 1}),
        rows(static_cast<std::uint32_t>(plan.loops.size() / plan.loops.extents[0])) {}

  /// The row and the column may be past the end. Of the group, only `all_nearby` is used.
  template <class Group>
  LOCKSTEP_DEVICE_INLINE void operator()(const Group& group, std::uint32_t row,
                                         std::size_t column) const {
    const auto step_at = static_cast<std::uint32_t>(column);
    const bool inside = row < rows && step_at < map.grid.extent;
    map.assign(group, {map.grid.decode.row_start(row), step_at, 1, inside, column});
  }

  SteppedMap<Formula, std::int32_t, Rank, Boxed, 0, 1, true> map;
  std::uint32_t rows;
};

}  // namespace lockstep::detail::gpu

// Elementwise assignment where an operand's fastest slot is not the target's. A group reads such an
// operand along slot 1, and turns it in shared memory.
#pragma once

#include "lockstep/kernel/gpu/packed.hpp"
#include "lockstep/kernel/gpu/stepped.hpp"

namespace lockstep::detail::gpu {

template <class Formula, int Rank, bool Boxed>
struct TiledMap {
  static constexpr int threads = 256;
  static constexpr int columns = 32;
  static constexpr int rows = 64;
  static constexpr int lanes = columns * rows / threads;
  using Source = SteppedAccess<std::int32_t, Rank, Boxed, 0>;
  using Place = typename Source::Place;

  struct alignas(8) Shared {
    // One spare element a column keeps both directions free of bank conflicts.
    UnsignedOfSize<widest_element<Formula>> tile[columns * (rows + 1)];
  };

  TiledMap(const Formula& the_formula, const Plan& plan)
      : formula(the_formula),
        target(plan.targets[0], {1, threads / columns}),
        extents{{static_cast<std::uint32_t>(plan.loops.extents[0]),
                 static_cast<std::uint32_t>(plan.loops.extents[1])}} {
    for (int at = 0; at < Formula::operands; ++at) {
      const Access& source = plan.sources.data()[at];
      turned[at] = crossing_slot(source, plan.loops) == 1;
      sources[at] = {source,
                     turned[at] ? Stepping{0, threads / rows} : Stepping{1, threads / columns}};
    }
    Shape grid = plan.loops;
    grid.extents[0] = divide_up(grid.extents[0], columns);
    grid.extents[1] = divide_up(grid.extents[1], rows);
    decode = Decoder<std::uint32_t, Rank>(grid.extents);
    tiles = grid.size();
  }

  std::int64_t groups() const { return tiles; }

  /// Threads run along slot `Along` of the tile, and step along the other.
  template <int Along>
  LOCKSTEP_DEVICE_INLINE Place place(Coordinates<Rank> at, std::uint32_t thread) const {
    constexpr std::uint32_t side = Along == 0 ? columns : rows;
    constexpr int other = 1 - Along;
    at[Along] += thread % side;
    at[other] += thread / side;
    const bool inside = at[Along] < extents[Along] && at[other] < extents[other];
    return {at, at[other], threads / side, inside ? extents[other] - at[other] : 0};
  }

  template <class Group>
  struct Operands : SteppedOperands<Source, lanes> {
    const TiledMap& kernel;
    const Group& group;
    Shared& shared;
    Place turned_cursor;

    using SteppedOperands<Source, TiledMap::lanes>::read;

    template <class T>
    LOCKSTEP_DEVICE_INLINE Values<T, TiledMap::lanes> read(Load<T> leaf, int operand) const {
      constexpr int count = TiledMap::lanes;
      if (!kernel.turned[operand]) {
        return SteppedOperands<Source, count>::read(leaf, operand);
      }
      using Bits = UnsignedOfSize<sizeof(T)>;
      const auto loaded = kernel.sources[operand].template load<Bits, count>(turned_cursor);
      const auto thread = static_cast<int>(group.thread());
      if (operand > 0) {
        group.barrier();
      }
      LOCKSTEP_UNROLL
      for (int lane = 0; lane < count; ++lane) {
        shared.tile[(thread / rows + lane * (threads / rows)) * (rows + 1) + thread % rows] =
            loaded[lane];
      }
      group.barrier();
      Stored<T> values[count];
      LOCKSTEP_UNROLL
      for (int lane = 0; lane < count; ++lane) {
        values[lane] = __builtin_bit_cast(
            Stored<T>,
            static_cast<Bits>(shared.tile[thread % columns * (rows + 1) + thread / columns +
                                          lane * (threads / columns)]));
      }
      return from_stored<T, count>(values);
    }
  };

  template <class Group>
  LOCKSTEP_DEVICE_INLINE void operator()(const Group& group, Shared& shared) const {
    Coordinates<Rank> corner = decode(group.index());
    corner[0] *= columns;
    corner[1] *= rows;
    const Operands<Group> operands{{sources.at, place<0>(corner, group.thread())},
                                   *this,
                                   group,
                                   shared,
                                   place<1>(corner, group.thread())};
    target.store(operands.cursor, to_stored(evaluate<true>(formula, operands)));
  }

  Formula formula;
  Row<Source, Formula::operands> sources;
  Row<bool, Formula::operands> turned;
  SteppedAccess<std::int32_t, Rank, false, 0> target;
  Row<std::uint32_t, 2> extents;
  Decoder<std::uint32_t, Rank> decode;
  std::int64_t tiles;
};

}  // namespace lockstep::detail::gpu

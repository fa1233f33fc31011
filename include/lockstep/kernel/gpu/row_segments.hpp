// softmax and its kin, for rows of a few tiles that are read in packs. A group goes over its row
// once for each step, and from the second time finds it in the cache.
#pragma once

#include "lockstep/kernel/gpu/row_tiles.hpp"

namespace lockstep::detail::gpu {

/// A group in the place of another.
template <class Group>
struct StandIn {
  LOCKSTEP_DEVICE_INLINE std::uint32_t thread() const { return group.thread(); }
  LOCKSTEP_DEVICE_INLINE std::uint32_t index() const { return other; }
  LOCKSTEP_DEVICE_INLINE void barrier() const { group.barrier(); }
  LOCKSTEP_DEVICE_INLINE std::uint32_t exchange(std::uint32_t value, int distance) const {
    return group.exchange(value, distance);
  }

  const Group& group;
  std::uint32_t other;
};

template <class Reader, class Program>
struct RowSegments {
  static constexpr int threads = tile_threads;
  static constexpr int most_segments = 8;
  static constexpr int resident = sizeof(typename Program::Value) == 4 ? 4 : 2;
  using Tiles = RowTiles<Reader, Program, true>;
  using T = typename Tiles::T;
  using Shared = typename Tiles::Shared;
  using One = typename Tiles::One;
  using All = typename Tiles::All;

  /// A few long rows are better shared among more groups.
  static bool suits(const LineTile& tile) {
    constexpr std::int64_t many_rows = 256;
    return tile.levels() == tile_levels &&
           tile.segments() <= (tile.extents[2] >= many_rows ? most_segments : most_segments / 2);
  }

  std::int64_t groups() const { return tiles.tile.extents[2]; }

  template <class Group>
  LOCKSTEP_DEVICE_INLINE void operator()(const Group& group, Shared& shared) const {
    const LineTile& tile = tiles.tile;
    const auto segments = static_cast<std::uint32_t>(tile.segments());
    StandIn<Group> stand_in{group, 0};
    const TileWork<T, StandIn<Group>> work{{tile, stand_in, shared}};
    const auto move_to = [&](std::uint32_t segment) {
      stand_in.other = segment * static_cast<std::uint32_t>(tile.extents[2]) + group.index();
    };
    const auto read = [&](std::uint32_t segment) {
      move_to(segment);
      return work.read(tiles.reader, Program::first_reduction());
    };
    int round = 0;
    const auto total_of = [&](const auto& monoid, const auto& values_of) {
      auto totals = to_stored(Packet<T, most_segments>(monoid.identity));
      LOCKSTEP_NO_UNROLL
      for (std::uint32_t segment = 0; segment < segments; ++segment, round = 1 - round) {
        const T total = work.totals(monoid, values_of(segment), round)[0];
        LOCKSTEP_UNROLL
        for (int at = 0; at < most_segments; ++at) {
          totals[at] = Scalar::select(at == static_cast<int>(segment), total, totals[at]);
        }
      }
      return One(subtree<most_segments>(monoid, totals.at));
    };
    const One shift = tiles.program.shift_from(total_of(Program::first_reduction(), read));
    const auto terms_of = [&](std::uint32_t segment) {
      return tiles.terms_of(read(segment), shift, group.thread(), segment << tile_levels);
    };
    const auto addends_of = [&](std::uint32_t segment) {
      const auto found = terms_of(segment);
      if constexpr (Program::finishes_terms) {
        // They wait in the results' place. The barrier of their total comes before the next write.
        tiles.write(work, found.unscaled);
      }
      return found.addends;
    };
    const One scale = tiles.program.scale_from(total_of(Program::sum(), addends_of), shift);
    if constexpr (Program::reduces) {
      stand_in.other = group.index();
      work.write_line_start(scale[0], tiles.results.data, tiles.results.placement);
    } else if constexpr (Program::finishes_terms) {
      const SharesOf<T> shares(scale);
      // The last segment is the likeliest to be in the cache.
      LOCKSTEP_NO_UNROLL
      for (std::uint32_t segment = segments; segment-- > 0;) {
        move_to(segment);
        work.template rewrite<Reader::width>(tiles.results, shares);
      }
    } else {
      LOCKSTEP_NO_UNROLL
      for (std::uint32_t segment = segments; segment-- > 0; group.barrier()) {
        tiles.write(work, typename Program::Finish{}(terms_of(segment).unscaled, All(scale[0])));
      }
    }
  }

  Tiles tiles;
};

}  // namespace lockstep::detail::gpu

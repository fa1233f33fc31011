// Moves a line tile between memory and the threads that hold its lines.
#pragma once

#include "lockstep/kernel/gpu/line_readers.hpp"
#include "lockstep/kernel/monoid.hpp"

namespace lockstep::detail::gpu {

template <class T>
using Held = Row<T, held>;

/// Where a kernel that keeps the shape writes.
template <class T>
struct LineResults {
  LineResults(T* the_data, const LineLoops& loops, const LineTile& tile)
      : data(the_data),
        placement(loops.placement),
        striping(tile, loops.result_strides, sizeof(T)) {}

  T* data;
  Placement placement;
  Striping striping;
};

/// One group's reads and writes of one tile. Every thread must make every call.
template <class T, class Group>
struct TileTraffic {
  const LineTile& tile;
  const Group& group;
  TileMemory<T>& shared;

  /// Places outside the array get the identity. Without `Rounds`, the tile has only one.
  template <bool Rounds = false, ReadsPacks Reader, class Op>
  LOCKSTEP_DEVICE_INLINE Held<T> read(const Reader& reader, const Monoid<T, Op>& monoid) const {
    return reader.read_held(tile, group.index(), group.thread(), monoid.identity);
  }

  template <bool Rounds = false, class Reader, class Op>
  LOCKSTEP_DEVICE_INLINE Held<T> read(const Reader& reader, const Monoid<T, Op>& monoid) const {
    const Stripe stripe = reader.striping.stripe(tile, group.index(), group.thread());
    LOCKSTEP_NO_UNROLL
    for (int first = 0; first < held; first += Reader::batch) {
      const auto batch = read_batch<Rounds>(reader, monoid, stripe, first);
      LOCKSTEP_UNROLL
      for (int lane = 0; lane < Reader::batch; ++lane) {
        reader.striping.cell(shared.tile, stripe, first + lane) = batch[lane];
      }
    }
    group.barrier();
    Held<T> values;
    LOCKSTEP_UNROLL
    for (int at = 0; at < held; ++at) {
      values[at] = own()[at];
    }
    return values;
  }

  /// Writes the tile, as finish(value, place along the tile's line).
  template <class Reader, class Finish>
  LOCKSTEP_DEVICE_INLINE void write(const Reader& /*reader*/, const Held<T>& values,
                                    const LineResults<T>& results, const Finish& finish) const {
    LOCKSTEP_UNROLL
    for (int at = 0; at < held; ++at) {
      own()[at] = values[at];
    }
    group.barrier();
    const Striping& striping = results.striping;
    const Stripe stripe = striping.stripe(tile, group.index(), group.thread());
    const std::int64_t position = dot(results.placement.strides, stripe.at);
    const std::int64_t distance = striping.lane_distance(results.placement.strides);
    if (results.placement.loops == 0) {
      T* target = results.data + position;
      LOCKSTEP_UNROLL
      for (int lane = 0; lane < held; ++lane, target = computed_here(target + distance)) {
        write_lane(striping, stripe, lane, target, finish);
      }
    } else {
      LOCKSTEP_NO_UNROLL
      for (int lane = 0; lane < held && striping.has(stripe.room, lane); ++lane) {
        write_lane(striping, stripe, lane,
                   results.data + results.placement.offset(position + lane * distance), finish);
      }
    }
  }

  /// The same in packs, where the tile was read in packs.
  template <ReadsPacks Reader, class Finish>
  LOCKSTEP_DEVICE_INLINE void write(const Reader& /*reader*/, const Held<T>& values,
                                    const LineResults<T>& results, const Finish& finish) const {
    constexpr int width = Reader::width;
    constexpr std::uint32_t chunks = held / width;
    using Chunk = Pack<T, width>;
    auto* const packs = reinterpret_cast<Chunk*>(shared.tile);
    LOCKSTEP_UNROLL
    for (std::uint32_t chunk = 0; chunk < chunks; ++chunk) {
      Chunk pack;
      Packet<T, width>::load(values.at + chunk * width).store(pack.lanes);
      packs[banked_pack(group.thread() * chunks + chunk)] = pack;
    }
    group.barrier();
    for_each_pack<width>(results, [&](std::uint32_t chunk, Chunk& target, std::uint32_t place) {
      Chunk pack = packs[banked_pack(chunk * tile_threads + group.thread())];
      LOCKSTEP_UNROLL
      for (std::uint32_t lane = 0; lane < width; ++lane) {
        pack.lanes[lane] = canonical(finish(Packet<T, 1>(pack.lanes[lane]), place + lane))[0];
      }
      target = pack;
    });
  }

  /// Replaces what this thread wrote in packs by change(all of its values).
  template <int Width, class Change>
  LOCKSTEP_DEVICE_INLINE void rewrite(const LineResults<T>& results, const Change& change) const {
    Held<T> values{};
    for_each_pack<Width>(
        results, [&](std::uint32_t chunk, const Pack<T, Width>& target, std::uint32_t /*place*/) {
          const Pack<T, Width> pack = target;
          Packet<T, Width>::load(pack.lanes).store(values.at + chunk * Width);
        });
    values = to_stored(canonical(change(Packet<T, held>::load(values.at))));
    for_each_pack<Width>(results,
                         [&](std::uint32_t chunk, Pack<T, Width>& target, std::uint32_t /*place*/) {
                           Pack<T, Width> pack;
                           Packet<T, Width>::load(values.at + chunk * Width).store(pack.lanes);
                           target = pack;
                         });
  }

  /// Writes the value at the start of each line, where a thread holds part of one. The segment is
  /// taken for the place.
  template <class Result>
  LOCKSTEP_DEVICE_INLINE void write_line_start(Result value, Result* results,
                                               const Placement& placement) const {
    const std::uint32_t first = group.thread() * held;
    if ((first & ((1U << tile.levels()) - 1)) != 0) {
      return;
    }
    if (const std::int64_t entry =
            tile.entry(tile.index_of(group.index()), first >> tile.levels(), placement.strides);
        entry >= 0) {
      results[placement.offset(entry)] = canonical(Packet<Result, 1>(value))[0];
    }
  }

  /// The same, where a thread holds several lines.
  template <class Result>
  LOCKSTEP_DEVICE_INLINE void write_line_starts(const Held<T>& values, Result* results,
                                                const Placement& placement) const {
    LOCKSTEP_UNROLL
    for (int at = 0; at < held; ++at) {
      own()[at] = values[at];
    }
    group.barrier();
    const Coordinates<3> index = tile.index_of(group.index());
    const std::int64_t corner = tile.entry(index, 0, placement.strides);
    if (placement.loops == 0) {
      Result* const first = computed_here(results + corner);
      for_each_line(index, placement.strides,
                    [&](std::int64_t past, T value) { first[past] = static_cast<Result>(value); });
    } else {
      for_each_line(index, placement.strides, [&](std::int64_t past, T value) {
        results[placement.offset(corner + past)] = static_cast<Result>(value);
      });
    }
  }

 private:
  LOCKSTEP_DEVICE_INLINE T* own() const { return shared.tile + banked(group.thread() * held); }

  /// Calls visit(its number, the pack, its place in its line) for this thread's packs of results.
  template <int Width, class Visit>
  LOCKSTEP_DEVICE_INLINE void for_each_pack(const LineResults<T>& results,
                                            const Visit& visit) const {
    const auto length = static_cast<std::uint32_t>(tile.extents[1]);
    LOCKSTEP_UNROLL
    for (std::uint32_t chunk = 0; chunk < held / Width; ++chunk) {
      const PackPlace place(tile, group.index(), (chunk * tile_threads + group.thread()) * Width);
      if (place.inside) {
        T* const first = results.data + (place.at[1] * length + place.at[0]);
        visit(chunk, *reinterpret_cast<Pack<T, Width>*>(first), place.at[0]);
      }
    }
  }

  template <bool Rounds, class Reader, class Op>
  LOCKSTEP_DEVICE_INLINE auto read_batch(const Reader& reader, const Monoid<T, Op>& monoid,
                                         const Stripe& stripe, int first) const {
    const Striping& striping = reader.striping;
    const auto first_lane = static_cast<std::uint32_t>(first);
    auto values = Packet<T, Reader::batch>(monoid.identity);
    const auto part_at = [&](std::uint32_t skipped) {
      const std::int32_t room =
          stripe.room - static_cast<std::int32_t>(first_lane * striping.gap +
                                                  (skipped & striping.if_stepping[1]));
      const bool inside = room > 0 && static_cast<std::int32_t>(skipped) < stripe.room_in_line;
      return StripePart{stripe, first_lane, skipped, inside ? room : 0};
    };
    std::uint32_t skipped = 0;
    if constexpr (Rounds && requires { requires Reader::gains_by_whole_parts; }) {
      LOCKSTEP_NO_UNROLL
      for (; group.all_nearby(striping.has(part_at(skipped).room, held - 1));
           skipped += 1U << tile.levels()) {
        const auto found = reader.read({stripe, 0, skipped, 0, true});
        values = monoid.op(values, Packet<T, held>::load(found.at));
      }
      if (skipped >= tile.sides[1]) {
        return to_stored(values);
      }
    }
    do {
      const StripePart part = part_at(skipped);
      auto found = reader.read(part);
      LOCKSTEP_UNROLL
      for (int lane = 0; lane < Reader::batch; ++lane) {
        found[lane] = Scalar::select(striping.has(part.room, lane), found[lane], monoid.identity);
      }
      if constexpr (Rounds) {
        values = monoid.op(values, Packet<T, Reader::batch>::load(found.at));
      } else {
        values = Packet<T, Reader::batch>::load(found.at);
      }
      skipped += 1U << tile.levels();
    } while (Rounds && skipped < tile.sides[1]);
    return to_stored(values);
  }

  template <class Finish>
  LOCKSTEP_DEVICE_INLINE void write_lane(const Striping& striping, const Stripe& stripe, int lane,
                                         T* target, const Finish& finish) const {
    const Packet<T, 1> value = striping.cell(shared.tile, stripe, lane);
    const std::uint32_t along = striping.gap & striping.if_stepping[1];
    if (striping.has(stripe.room, lane)) {
      *target = canonical(
          finish(value, stripe.place_in_tile + static_cast<std::uint32_t>(lane) * along))[0];
    }
  }

  /// Calls write(how far its result lies past the tile's first, its first value) for this thread's
  /// share of the lines in shared memory.
  template <class Write>
  LOCKSTEP_DEVICE_INLINE void for_each_line(const Coordinates<3>& index,
                                            const Row<std::int64_t, 3>& strides,
                                            const Write& write) const {
    const std::uint32_t width = tile.side(index, 0);
    const std::uint32_t end = tile.side(index, 2) << tile.bits[0];
    LOCKSTEP_NO_UNROLL
    for (std::uint32_t line = group.thread(); line < end; line += tile_threads) {
      if (const std::uint32_t inner = line & (tile.sides[0] - 1); inner < width) {
        const Packet<T, 1> value = shared.tile[banked(line << tile.levels())];
        write(inner * strides[0] + (line >> tile.bits[0]) * strides[2], canonical(value)[0]);
      }
    }
  }
};

}  // namespace lockstep::detail::gpu

// The tree of monoid.hpp above a tile, for lines that span several.
//
// Each segment of each line has an entry: its total. But the last of a block of entries is the
// block's subtree, and so on upwards. Each bit of a segment's number stands for a left sibling,
// which is then the subtree of at most half a block of entries.
#pragma once

#include "lockstep/kernel/gpu/board.hpp"
#include "lockstep/kernel/gpu/line_tree.hpp"

namespace lockstep::detail::gpu {

/// Entries that earlier launches wrote.
template <class T>
struct Written {
  static constexpr int block_levels = 5;

  /// A dense [outer][segments][inner] array.
  static LOCKSTEP_INLINE Row<std::int64_t, 3> strides(const LineTile& tile) {
    return dense_line_strides(tile.extents[0], tile.segments());
  }

  template <int Most>
  LOCKSTEP_DEVICE_INLINE Row<T, Most> ending(std::int64_t last, std::int64_t distance, int count,
                                             T fill) const {
    Row<T, Most> values;
    LOCKSTEP_UNROLL
    for (int back = 0; back < Most; ++back) {
      values[Most - 1 - back] = back < count ? entries[last - back * distance] : fill;
    }
    return values;
  }

  const T* entries;
};

/// Entries that the launch's own groups post. Larger blocks mean fewer waits, but a thread holds
/// half a block in registers, with the tags.
template <class T, int BlockLevels>
struct Posted : Posts<T> {
  static constexpr int block_levels = BlockLevels;
  using Posts<T>::Posts;

  /// A dense [segments][outer][inner] array, so that a tile's entries are neighbours.
  static LOCKSTEP_INLINE Row<std::int64_t, 3> strides(const LineTile& tile) {
    return {{1, tile.extents[0] * tile.extents[2], tile.extents[0]}};
  }
};

template <class T, class Device>
Board board_for(const Device& device, const LineTile& tile) {
  return tile.segments() > 1 ? device.board(tile.entries() * Posts<T>::words_each) : Board{};
}

template <class T, class Part = T>
struct SegmentMemory : TileMemory<Part> {
  T siblings[tile_threads];
};

/// One group's way through its left siblings, from the nearest. A segment is at least as long as
/// what a thread holds. Every thread must make every call.
template <class T, class Op, class Entries, class Group>
struct Siblings {
  static constexpr std::uint32_t block = 1U << Entries::block_levels;

  const LineTile& tile;
  const Group& group;
  T (&fetched)[tile_threads];
  const Monoid<T, Op>& monoid;
  const Entries& entries;

  /// Puts those that reach back to the segment `first` before a thread's `Count` values.
  template <int Count>
  LOCKSTEP_DEVICE_INLINE void put_before(T* values, std::uint32_t first) const {
    for (std::uint32_t end = segment(); end != first;) {
      fetched[group.thread()] = fetch(end, first);
      group.barrier();
      LOCKSTEP_NO_UNROLL
      for (std::uint32_t next = line_of(group.thread()); next < tile_threads && end != first;
           next += lines()) {
        put_before_each<Count>(monoid, fetched[next], values);
        end &= end - 1;
      }
      group.barrier();
    }
  }

  /// Where the subtree starts that is this segment's entry. So that no chain of waits is long, an
  /// entry is posted before the siblings further back are fetched.
  LOCKSTEP_DEVICE_INLINE std::uint32_t first_in_entry() const {
    std::uint32_t first = segment();
    for (std::uint32_t digit = block - 1; (first & digit) == digit; digit *= block) {
      first -= digit;
    }
    return first;
  }

  LOCKSTEP_DEVICE_INLINE void post(T value) const {
    if (const std::uint32_t line = line_of(group.thread()); line != line_of(group.thread() + 1)) {
      if (const std::int64_t own = entry(segment(), line); own >= 0) {
        entries.post(own, value);
      }
    }
  }

  LOCKSTEP_DEVICE_INLINE bool is_last() const { return segment() == tile.last_tile[1]; }

 private:
  LOCKSTEP_DEVICE_INLINE std::uint32_t segment() const { return tile.index_of(group.index())[1]; }

  LOCKSTEP_DEVICE_INLINE std::uint32_t lines() const { return 1U << (tile_levels - tile.levels()); }

  LOCKSTEP_DEVICE_INLINE std::uint32_t line_of(std::uint32_t thread) const {
    return thread * held >> tile.levels();
  }

  LOCKSTEP_DEVICE_INLINE std::int64_t entry(std::uint32_t of_segment, std::uint32_t line) const {
    Coordinates<3> index = tile.index_of(group.index());
    index[1] = of_segment;
    return tile.entry(index, line, Entries::strides(tile));
  }

  /// Threads take the lines in turn, and then the same lines for the next sibling.
  LOCKSTEP_DEVICE_INLINE T fetch(std::uint32_t end, std::uint32_t first) const {
    LOCKSTEP_NO_UNROLL
    for (std::uint32_t turn = lines(); turn <= group.thread() && end != first; turn += lines()) {
      end &= end - 1;
    }
    const std::int64_t last = end == first ? -1 : entry(end - 1, group.thread() & (lines() - 1));
    if (last < 0) {
      return monoid.identity;
    }
    std::uint32_t count = end & ~(end - 1);
    std::int64_t distance = Entries::strides(tile)[1];
    for (; count >= block; count /= block) {
      distance *= block;
    }
    const auto leaves = entries.template ending<block / 2>(last, distance, static_cast<int>(count),
                                                           monoid.identity);
    return subtree<block / 2>(monoid, leaves.at);
  }
};

}  // namespace lockstep::detail::gpu

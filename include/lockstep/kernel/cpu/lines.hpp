// Reductions, scans and row kernels on the CPU. Like cpu_map they are compiled once, and see a
// monoid only through a few loops over dense values.
#pragma once

#include "lockstep/kernel/cpu/producer.hpp"
#include "lockstep/kernel/row_program.hpp"
#include "lockstep/plan/lines.hpp"

namespace lockstep::detail {

/// Dense values, of which each choice of outer and inner is a line.
struct Block {
  std::int64_t outer;
  std::int64_t length;
  std::int64_t inner;

  std::int64_t size() const { return outer * length * inner; }
};

/// Each loop takes the lowest levels off the trees of a block's lines, which it pads with the
/// identity. It stores its NaNs as the canonical one, and prefetches `ahead` bytes on.
struct ReduceLoops {
  const void* monoid;
  std::uint64_t identity;
  /// Each result is the tree over the next 2, or 8, values of a line. The inner size is 1.
  using Fold = void (*)(const void* monoid, void* results, const void* values, Block block,
                        std::int64_t ahead);
  Fold fold_2;
  Fold fold_8;
  /// The same over 4 rows, of which the first four may lie anywhere if there are no more.
  void (*zip_4)(const void* monoid, void* results, const void* const* rows, Block block,
                std::int64_t ahead);
};

/// For each line of a block, the left siblings, from the root down, that lie before a place in it.
struct Siblings {
  void* first;
  /// In elements. Inner neighbours are adjacent, and each row of them is padded to whole packets.
  std::int64_t level_pitch;
  std::int64_t outer_pitch;
  /// The place. It has one sibling for each bit that is set.
  std::uint64_t position;
};

/// Each loop continues the scans of a block's lines, and brings their siblings up to date.
struct ScanLoops {
  const void* monoid;
  using Scan = void (*)(const void* monoid, void* results, const void* values, Block block,
                        Siblings siblings, std::int64_t ahead);
  /// For an inner size of 1, and a position that is a multiple of `scan_step_along`.
  Scan along;
  /// For a position that is a multiple of `scan_step_across`.
  Scan across;
};

inline constexpr std::int64_t scan_step_along = 64;
inline constexpr int scan_step_across = 8;
inline constexpr std::int64_t most_lanes = 16;

// No size is zero, and results are dense. With 0 threads, the default number.
void cpu_reduce(const Producer& producer, const Lines& lines, const ReduceLoops& loops,
                void* results, int threads);
void cpu_scan(const Producer& producer, const Lines& lines, const ScanLoops& loops, void* results,
              int threads);

/// The first place of each line's least or greatest value, by kernel/rank.hpp.
template <class T, bool Largest>
void cpu_place_of_extreme(const Producer& producer, const Lines& lines, std::int64_t* results,
                          int threads);

/// Does nothing, and returns false, if a row is too long to stay in the cache.
template <class Program>
bool cpu_rows(const Producer& producer, const Lines& lines, const Program& program,
              typename Program::Value* results, int threads);

}  // namespace lockstep::detail

// Reductions, scans and row kernels on the CPU. Like cpu_map they are compiled once, and see a
// monoid only through a few loops over dense values.
#pragma once

#include "lockstep/kernel/cpu/producer.hpp"
#include "lockstep/kernel/row_program.hpp"
#include "lockstep/packet/shuffle.hpp"
#include "lockstep/plan/lines.hpp"

namespace lockstep::detail {

/// Dense values, of which each choice of outer and inner is a line.
struct Block {
  std::int64_t outer;
  std::int64_t length;
  std::int64_t inner;

  std::int64_t size() const { return outer * length * inner; }
};

/// A block whose rows may lie apart. The pitches count elements.
struct Pitched {
  const void* first;
  std::int64_t pitch;
  std::int64_t outer_pitch;
  /// How many bytes on lies what is worth prefetching.
  std::int64_t ahead = 0;
};

inline Pitched dense_block(const void* first, Block block, std::int64_t ahead = 0) {
  return {first, block.inner, block.length * block.inner, ahead};
}

inline constexpr int zipped_rows = 8;

/// A block, or several that are `run_pitch` elements apart.
struct PlacedBlock {
  Block block;
  Pitched values;
  std::int64_t runs = 1;
  std::int64_t run_pitch = 0;
  /// If it has no more rows than these, they may lie anywhere.
  const void* rows[zipped_rows]{};
};

/// For each level of a tree, the rows of two registers that are left and right siblings. A row that
/// has no sibling is its own.
struct FoldLeaves {
  WordSources left[3];
  WordSources right[3];
  /// The elements that a tree gives.
  std::int64_t results;
};

/// Lines of narrow rows. Each tree takes 2, or 8, leaves, and gives one register. A leaf is a
/// register's worth of a line, gaps included.
struct Folding {
  /// The first leaf of the first line, and the pitches of leaves and lines. A line may run backward
  /// only where loads take masks.
  Pitched values;
  std::int64_t lines;
  /// For each line: the elements from its first to its last, and those that it gives.
  std::int64_t span;
  std::int64_t results;
  const FoldLeaves* leaves;
  /// A line may have just one tree, which then takes `leaves_a_part` from each of its `parts`. The
  /// span is that of a part.
  int leaves_a_part = zipped_rows;
  int parts = 1;
  std::int64_t part_pitch = 0;
  /// All of that is repeated, with these pitches in the values and the results.
  std::int64_t runs = 1;
  std::int64_t run_pitch = 0;
  std::int64_t run_results = 0;
  /// Whether the trees that have all their elements are done already.
  bool takes_only_ends = false;
};

/// Lines that run forward, in pieces a pitch apart. A piece is `width` elements of whole rows, and
/// at least `squeezed_bytes`. The pieces of a line become one.
struct Squeezing {
  Pitched values;
  std::int64_t lines;
  /// The elements from the first piece to the last.
  std::int64_t last;
  std::int64_t width;
  /// Whether a piece is a register or less, and is then halved down to `squeezed_bytes`.
  bool halves;
};

inline constexpr int squeezed_bytes = 16;

/// Each loop takes the lowest levels off the trees of some lines, which it pads with the identity.
/// It stores its NaNs as the canonical one, and prefetches.
struct ReduceLoops {
  const void* monoid;
  bool is_order_free;
  /// These may write a register past their results.
  using Fold = void (*)(const void* monoid, void* results, const Folding* job);
  Fold fold_2;
  Fold fold_8;
  /// Only the whole trees of 8, where a line's elements follow each other. Null but for sums.
  Fold fold_dense;
  /// Each result is the tree over `zipped_rows`.
  void (*zip)(const void* monoid, void* results, const PlacedBlock* job);
  /// Null for most monoids.
  using Squeeze = void (*)(void* results, const Squeezing* job);
  Squeeze squeeze;
};

struct Piling;

/// For sums whose values are narrower than 32 bits, and whose totals have 64.
struct NarrowSums {
  void (*pile)(void* results, const Piling* job);
  void (*bundle)(void* results, const Piling* job);
  bool gives_doubles;
};

template <class T>
NarrowSums narrow_sums_of(bool gives_doubles);

/// A leaf is a register of whole lines, or else of as many rows as a power of two that fit.
struct ScanLeaves {
  std::int64_t rows;
  std::int64_t lines;
  std::int64_t elements;
  std::int64_t registers_a_line;
  /// For each level of the tree, the end of each row's left sibling, or the row itself.
  int levels;
  WordSources siblings[4];
  WordSources last_row;
};

struct Scanning {
  Block block;
  Pitched values;
  Pitched results;
  /// For each line, the left siblings of the position from the root down, one for each bit that is
  /// set. A row of them is padded to whole packets.
  struct {
    void* first;
    std::int64_t pitch;
    std::int64_t outer_pitch;
  } siblings;
  std::uint64_t position;
  const ScanLeaves* leaves;
};

/// Each loop continues the scans of a block's lines, and brings their siblings up to date.
struct ScanLoops {
  const void* monoid;
  using Scan = void (*)(const void* monoid, const Scanning* job);
  /// For narrow rows that follow each other, and a position that is a multiple of
  /// `scan_step_along`.
  Scan along;
  /// For a position that is a multiple of `scan_step_across`.
  Scan across;
};

inline constexpr std::int64_t scan_step_along = 64;
inline constexpr int scan_step_across = 8;
inline constexpr std::int64_t most_lanes = 16;
/// Shorter rows leave so many lanes idle that several are better taken as one.
inline constexpr std::int64_t least_lone_row = 3 * most_lanes;

// No size is zero, and results are dense. With 0 threads, the default number.
void cpu_reduce(const Producer& producer, const Lines& lines, const ReduceLoops& loops,
                void* results, int threads);
/// The producer gives the narrow values, and the loops add their totals.
void cpu_sum_narrow(const Producer& producer, const Lines& lines, const ReduceLoops& loops,
                    const NarrowSums& sums, void* results, int threads);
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

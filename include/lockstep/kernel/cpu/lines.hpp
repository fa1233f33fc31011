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

  friend bool operator==(const Block&, const Block&) = default;
};

/// A leaf is a register of whole short lines, or else of as many rows as a power of two that fit.
struct FoldLeaves {
  /// In a leaf, and in what a tree gives.
  std::int64_t elements;
  std::int64_t results;
  /// For each level of a tree, the rows of two registers that are left and right siblings. A row
  /// that has no sibling is its own.
  WordSources left[3];
  WordSources right[3];
};

/// Dense lines of narrow rows. Each tree takes 2, or 8, leaves of a line, and gives one register.
struct Folding {
  std::int64_t lines;
  /// In each line.
  std::int64_t elements;
  std::int64_t trees;
  const FoldLeaves* leaves;
  std::int64_t ahead;
};

/// Dense lines of `elements`, which each become `width` of them: whole rows, and at least a cache
/// line.
struct Squeezing {
  std::int64_t lines;
  std::int64_t elements;
  std::int64_t width;
  std::int64_t ahead;
};

inline constexpr int zipped_rows = 8;

/// Each loop takes the lowest levels off the trees of some lines, which it pads with the identity.
/// It stores its NaNs as the canonical one, and prefetches `ahead` bytes on.
struct ReduceLoops {
  const void* monoid;
  bool is_order_free;
  /// These may write a register past their results.
  using Fold = void (*)(const void* monoid, void* results, const void* values, const Folding* job);
  Fold fold_2;
  Fold fold_8;
  /// Each result is the tree over `zipped_rows`, which may lie anywhere if there are no more.
  void (*zip)(const void* monoid, void* results, const void* const* rows, const Block* block,
              std::int64_t ahead);
  /// Null for most monoids.
  using Squeeze = void (*)(void* results, const void* values, const Squeezing* job);
  Squeeze squeeze;
};

/// A block whose rows may lie apart. The pitches count elements.
struct Pitched {
  const void* first;
  std::int64_t pitch;
  std::int64_t outer_pitch;
  /// How many bytes on lies what is worth prefetching.
  std::int64_t ahead = 0;
};

/// A leaf is a register of whole lines, or else of as many rows as a power of two that fit.
struct ScanLeaves {
  std::int64_t rows;
  std::int64_t lines;
  std::int64_t elements;
  std::int64_t registers_a_line;
  /// For each level of the tree, the end of each row's left sibling, or the row itself.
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

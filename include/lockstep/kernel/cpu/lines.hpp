// Reductions, scans and row kernels on the CPU. Like cpu_map they are compiled once, and see a
// monoid only through a few loops over dense values.
#pragma once

#include "lockstep/kernel/cpu/producer.hpp"
#include "lockstep/kernel/row_program.hpp"
#include "lockstep/plan/lines.hpp"

namespace lockstep::detail {

/// Each loop stores its NaNs as the canonical one, and may write over its first input.
struct ReduceLoops {
  const void* monoid;
  std::uint64_t identity;
  /// Each result is the tree over the next 2, or 8, values. For 8, `count` is a multiple of 16.
  using Fold = void (*)(const void* monoid, void* results, const void* values, std::int64_t count);
  Fold fold_2;
  Fold fold_8;
  /// Each result is the tree over the same place in 2, or 4, rows.
  using Zip = void (*)(const void* monoid, void* results, const void* const* rows,
                       std::int64_t count);
  Zip zip_2;
  Zip zip_4;
};

/// The left siblings, from the root down, that lie before a place in a scan.
struct Siblings {
  void* first;
  /// Elements from one sibling to the next.
  std::int64_t pitch;
  /// The place. It has one sibling for each bit that is set.
  std::uint64_t position;
};

/// Each loop continues a scan, and brings the siblings up to date.
struct ScanLoops {
  const void* monoid;
  using Scan = void (*)(const void* monoid, void* results, const void* values, std::int64_t count,
                        Siblings siblings);
  /// The next `count` elements of one line; the position is a multiple of `scan_block`.
  Scan along;
  /// The next element of `count` lines.
  Scan across;
};

inline constexpr std::int64_t scan_block = 64;

// No size is zero, and results are dense. With 0 threads, the default number.
void cpu_reduce(const Producer& producer, const Lines& lines, const ReduceLoops& loops,
                void* results, int threads);
void cpu_scan(const Producer& producer, const Lines& lines, const ScanLoops& loops, void* results,
              int threads);

/// Does nothing, and returns false, if a row is too long to stay in the cache.
template <class Program>
bool cpu_rows(const Producer& producer, const Lines& lines, const Program& program,
              typename Program::Value* results, int threads);

}  // namespace lockstep::detail

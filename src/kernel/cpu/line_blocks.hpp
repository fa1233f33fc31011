// Cuts the lines of a reduction into blocks. The kept axes are taken in the order of the largest
// source's memory, so that it is read from start to end.
#pragma once

#include <functional>

#include "kernel/cpu/copier.hpp"
#include "kernel/cpu/sequence_reader.hpp"
#include "lockstep/kernel/cpu/lines.hpp"

namespace lockstep::detail {

/// Whether lines along one axis are better taken in tiles: they are no longer than `longest_turned`
/// and their rows are narrow, or their many totals lie in another order than their source.
bool suits_tiles(const Lines& lines, std::int64_t longest_turned);

/// Calls reduce(a plan that visits [outer][length][inner], that block, where its dense results go),
/// and puts the results in row-major order.
void reduce_in_memory_order(const Lines& lines, bool in_any_order, void* results, int result_size,
                            int threads,
                            const std::function<void(const Plan&, Block, void*)>& reduce);

class LineBlocks {
 public:
  /// One aligned segment of some lines.
  struct Task {
    /// The position of its first element, and of its first result among `totals_shape`.
    std::int64_t position;
    std::int64_t first_total;
    /// Its first place along the lines.
    std::int64_t start;
    Block block;
  };

  /// One thread's view of the elements.
  class Reader {
   public:
    explicit Reader(const LineBlocks& blocks);

    /// The block of a task that starts `at` places into its segment. Unless the rows are wide, it
    /// is dense and only the first pointer is set. The values stay valid until the next read.
    Block read(const Task& task, std::int64_t at, const void* (&rows)[zipped_rows]);
    /// How many bytes on from them lies what is worth prefetching.
    std::int64_t ahead() const { return ahead_; }

   private:
    const LineBlocks& blocks_;
    std::int64_t ahead_ = 0;
    std::unique_ptr<SequenceReader> readers_[zipped_rows];
  };

  static constexpr std::int64_t blocks_a_segment = 64;

  LineBlocks(const Producer& producer, const Plan& plan, Block whole);

  /// Wide rows are taken several at a time, and in strips.
  bool is_wide() const { return wide_; }
  /// Unless it holds whole lines, its length is a power of two.
  Block largest() const { return block_; }
  Block totals_shape() const { return {whole_.outer, segments_, whole_.inner}; }
  std::int64_t tasks() const { return divide_up(whole_.outer, block_.outer) * segments_ * strips_; }
  Task task(std::int64_t index) const;

 private:
  Block block_for(std::int64_t capacity) const;

  const Producer& producer_;
  const Plan& plan_;
  Block whole_;
  bool wide_;
  Block block_;
  std::int64_t segments_;
  std::int64_t strips_;
  std::int64_t ahead_;
};

}  // namespace lockstep::detail

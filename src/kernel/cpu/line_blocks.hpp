// Cuts the lines of a reduction into blocks, and reads them: in place where they have a layout.
#pragma once

#include "kernel/cpu/formula_summer.hpp"
#include "kernel/cpu/sequence_reader.hpp"
#include "kernel/cpu/trees.hpp"

namespace lockstep::detail {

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

    /// The block of a task that starts `at` places into its segment. Unless the rows are wide,
    /// only the first is set. The values stay valid until the next read.
    PlacedBlock read(const Task& task, std::int64_t at);

    /// The same lines, from which the folder has taken the lowest levels if they are computed.
    PlacedBlock read(const Task& task, std::int64_t at, const BlockFolder& folder);

    /// Writes the block's totals, if it is summed at once.
    void sum(void* results, const Task& task, std::int64_t at) const;

   private:
    Block block_at(const Task& task, std::int64_t at) const;

    const LineBlocks& blocks_;
    Workspace shortened_;
    /// None if the source is read in place.
    std::unique_ptr<SequenceReader> readers_[zipped_rows];
  };

  /// In a segment.
  static constexpr std::int64_t most_blocks = 64;

  struct Needs {
    /// Otherwise a block has one run, and narrow rows follow each other.
    bool takes_any;
    /// The bytes that are kept for each line.
    int total_size;
    int threads;
    /// The most elements of a line in a block, and in a segment unless rows are narrow.
    std::int64_t longest_line = detail::largest<std::int64_t>;
  };

  LineBlocks(const Producer& producer, const Plan& plan, Block whole, Needs needs);

  /// Wide rows are taken several at a time, and in strips.
  bool is_wide() const { return wide_; }
  bool is_summed_at_once() const { return summer_ && block_.length <= zipped_rows; }
  /// Unless it holds whole lines, its length is a power of two.
  Block largest() const { return block_; }
  Block whole() const { return whole_; }
  /// Whether a segment may have several blocks.
  bool stacks() const { return whole_.length > block_.length; }
  Block totals_shape() const { return {whole_.outer, segments_, whole_.inner}; }
  std::int64_t tasks() const {
    return whole_.outer / sheet_ * blocks_a_sheet_ * segments_ * strips_;
  }
  Task task(std::int64_t index) const;

 private:
  std::optional<LineLayout> layout_for() const;
  bool is_in_place() const { return layout_ || summer_; }
  std::int64_t capacity() const;
  bool widens() const { return total_size_ > producer_.result_size; }
  bool has_portions() const {
    return takes_any_ && !is_in_place() && !wide_ && whole_.length > zipped_rows;
  }
  std::int64_t portion_capacity() const;
  /// In words of 8 bytes.
  std::int64_t shortened_size() const;
  Block block_for(std::int64_t capacity) const;
  std::int64_t blocks_a_segment(int threads) const;
  std::int64_t distance_ahead() const;

  const Producer& producer_;
  const Plan& plan_;
  Block whole_;
  bool takes_any_;
  int total_size_;
  std::int64_t longest_line_;
  /// For a lone source, and for a formula, that is read in place.
  std::optional<LineLayout> layout_;
  std::unique_ptr<FormulaSummer> summer_;
  bool wide_;
  Block block_;
  /// What is computed at once, and shortened while it is in the first-level cache.
  Block portion_;
  /// The length of a task's part of its lines.
  std::int64_t segment_;
  std::int64_t segments_;
  std::int64_t strips_;
  std::int64_t ahead_;
  /// A block's lines have one pitch within each run, and its runs have one within each sheet.
  std::int64_t lines_a_run_;
  std::int64_t sheet_;
  std::int64_t blocks_a_sheet_;
};

}  // namespace lockstep::detail

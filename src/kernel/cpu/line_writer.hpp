// Puts runs of results, taken along or across lines, in their places in a dense array.
#pragma once

#include <optional>

#include "kernel/cpu/line_order.hpp"
#include "packet/stream_writer.hpp"

namespace lockstep::detail {

struct DenseRows {
  const void* first;
  std::int64_t rows;
  std::int64_t count;
  /// Elements from one row to the next.
  std::int64_t pitch;
};

class LineWriter {
 public:
  LineWriter(const LineOrder& order, void* results, int element_size);

  /// Each row is `count` elements of one line from `at` on, and the rows are lines from `line` on.
  void write_along(std::int64_t line, std::int64_t at, const DenseRows& rows);

  /// Each row is one element of `count` lines from `line` on, and the rows are places from `at` on.
  void write_across(std::int64_t line, std::int64_t at, const DenseRows& rows);

 private:
  void write(std::int64_t place, std::int64_t stride, const std::byte* values, std::int64_t count);
  void write_interleaved(std::int64_t place, const DenseRows& rows);
  const std::byte* row(const DenseRows& rows, std::int64_t index) const;

  const LineOrder& order_;
  std::byte* results_;
  int element_size_;
  BlockCopy copy_;
  std::optional<StreamWriter> stream_;
};

}  // namespace lockstep::detail

// Puts runs of results, taken along or across lines, in their places in a dense array.
#pragma once

#include <optional>

#include "kernel/cpu/line_order.hpp"
#include "packet/stream_writer.hpp"

namespace lockstep::detail {

class LineWriter {
 public:
  LineWriter(const LineOrder& order, void* results, int element_size);

  /// Elements `at` onwards of a line.
  void write_along(std::int64_t line, std::int64_t at, const std::byte* values, std::int64_t count);

  /// Element `at` of the lines from `line` onwards.
  void write_across(std::int64_t line, std::int64_t at, const std::byte* values,
                    std::int64_t count);

 private:
  void write(std::int64_t place, std::int64_t stride, const std::byte* values, std::int64_t count);

  const LineOrder& order_;
  std::byte* results_;
  int element_size_;
  BlockCopy copy_;
  std::optional<StreamWriter> stream_;
};

}  // namespace lockstep::detail

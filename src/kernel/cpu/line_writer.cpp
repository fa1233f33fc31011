#include "kernel/cpu/line_writer.hpp"

namespace lockstep::detail {

LineWriter::LineWriter(const LineOrder& order, void* results, int element_size)
    : order_(order),
      results_(static_cast<std::byte*>(results)),
      element_size_(element_size),
      copy_(block_copy_for(element_size)) {
  if (StreamWriter::pays_for(order.lines.shape.size() * element_size)) {
    stream_.emplace();
  }
}

void LineWriter::write(std::int64_t place, std::int64_t stride, const std::byte* values,
                       std::int64_t count) {
  std::byte* const target = results_ + place * element_size_;
  if (stream_ && stride == 1) {
    stream_->write(target, values, static_cast<std::size_t>(count * element_size_));
  } else {
    copy_(target, {0, stride}, values, {0, 1}, 1, count);
  }
}

void LineWriter::write_along(std::int64_t line, std::int64_t at, const std::byte* values,
                             std::int64_t count) {
  write(order_.place(line, at, order_.lines.length), order_.interleaved(), values, count);
}

void LineWriter::write_across(std::int64_t line, std::int64_t at, const std::byte* values,
                              std::int64_t count) {
  const std::int64_t length = order_.lines.length;
  const std::int64_t turns = order_.interleaved();
  if (turns == order_.lines.inner) {
    write(order_.place(line, at, length), 1, values, count);
    return;
  }
  // The lines were gathered: every `turns`-th one lies a whole block further.
  for (std::int64_t turn = 0; turn < std::min(turns, count); ++turn) {
    copy_(results_ + order_.place(line + turn, at, length) * element_size_, {0, length * turns},
          values + turn * element_size_, {0, turns}, 1, (count - turn - 1) / turns + 1);
  }
}

}  // namespace lockstep::detail

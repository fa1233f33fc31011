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

const std::byte* LineWriter::row(const DenseRows& rows, std::int64_t index) const {
  return static_cast<const std::byte*>(rows.first) + index * rows.pitch * element_size_;
}

/// Weaves the rows in the cache first, so that memory sees whole lines.
void LineWriter::write_interleaved(std::int64_t place, const DenseRows& rows) {
  constexpr std::int64_t most = 128;
  alignas(64) std::byte woven[most * shortest_row * 8];
  for (std::int64_t done = 0; done < rows.count; done += most) {
    const std::int64_t count = std::min(most, rows.count - done);
    copy_(woven, {1, rows.rows}, row(rows, 0) + done * element_size_, {rows.pitch, 1}, rows.rows,
          count);
    write(place + done * rows.rows, 1, woven, count * rows.rows);
  }
}

void LineWriter::write_along(std::int64_t line, std::int64_t at, const DenseRows& rows) {
  const std::int64_t length = order_.lines.length;
  const std::int64_t turns = order_.interleaved();
  if (turns > 1 && rows.rows == turns && line % turns == 0) {
    write_interleaved(order_.place(line, at, length), rows);
    return;
  }
  for (std::int64_t index = 0; index < rows.rows; ++index) {
    write(order_.place(line + index, at, length), turns, row(rows, index), rows.count);
  }
}

void LineWriter::write_across(std::int64_t line, std::int64_t at, const DenseRows& rows) {
  const std::int64_t length = order_.lines.length;
  const std::int64_t turns = order_.interleaved();
  if (turns == 1 && rows.rows == length) {
    write_interleaved(order_.place(line, at, length), rows);
    return;
  }
  for (std::int64_t index = 0; index < rows.rows; ++index) {
    if (turns == order_.lines.inner) {
      write(order_.place(line, at + index, length), 1, row(rows, index), rows.count);
      continue;
    }
    // The lines were gathered: every `turns`-th one lies a whole block further.
    for (std::int64_t turn = 0; turn < std::min(turns, rows.count); ++turn) {
      copy_(results_ + order_.place(line + turn, at + index, length) * element_size_,
            {0, length * turns}, row(rows, index) + turn * element_size_, {0, turns}, 1,
            (rows.count - turn - 1) / turns + 1);
    }
  }
}

}  // namespace lockstep::detail

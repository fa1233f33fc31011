// Writes past the cache, which spares reading each line of a large output before overwriting it.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lockstep::detail {

/// Only whole lines can be streamed, so a line that one write leaves unfinished waits for the next.
class StreamWriter {
 public:
  StreamWriter();
  StreamWriter(const StreamWriter&) = delete;
  StreamWriter& operator=(const StreamWriter&) = delete;
  /// Makes everything written visible.
  ~StreamWriter();

  void write(std::byte* target, const std::byte* source, std::size_t bytes);

  /// Whether an output this large would leave the cache before anything read it.
  static bool pays_for(std::int64_t bytes);

 private:
  static constexpr std::size_t line = 64;

  void flush();

  void (*stream_)(std::byte*, const std::byte*, std::size_t);
  alignas(line) std::byte pending_[line]{};
  std::byte* pending_target_ = nullptr;
  std::size_t pending_bytes_ = 0;
};

}  // namespace lockstep::detail

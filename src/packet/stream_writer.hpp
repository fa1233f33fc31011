// Writes past the cache, which spares reading each line of a large output before overwriting it.
#pragma once

#include "packet/errands.hpp"

namespace lockstep::detail {

/// Only whole lines can be streamed, so a line that one write leaves unfinished waits for the next.
class StreamWriter {
 public:
  explicit StreamWriter(Errands& errands) : errands_(errands) {}
  StreamWriter(const StreamWriter&) = delete;
  StreamWriter& operator=(const StreamWriter&) = delete;
  /// Finishes the errands, and makes everything written visible.
  ~StreamWriter();

  /// Whole lines become an errand, so the source must last until that is finished.
  void write(std::byte* target, const std::byte* source, std::size_t bytes);

  /// Whether an output this large would leave the cache before anything read it.
  static bool pays_for(std::int64_t bytes);

 private:
  static constexpr std::size_t line = 64;

  void flush();

  alignas(line) std::byte pending_[line]{};
  std::byte* pending_target_ = nullptr;
  std::size_t pending_bytes_ = 0;
  Errands& errands_;
};

}  // namespace lockstep::detail

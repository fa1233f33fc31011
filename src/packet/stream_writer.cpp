#include "packet/stream_writer.hpp"

#include <algorithm>
#include <cstring>

namespace lockstep::detail {

StreamWriter::~StreamWriter() {
  errands_.finish_stores();
  flush();
#if LOCKSTEP_X86
  _mm_sfence();
#endif
}

bool StreamWriter::pays_for(std::int64_t bytes) { return LOCKSTEP_X86 && bytes >= (12 << 20); }

void StreamWriter::flush() {
  if (pending_bytes_ != 0) {
    std::memcpy(pending_target_, pending_, pending_bytes_);
    pending_bytes_ = 0;
  }
}

void StreamWriter::write(std::byte* target, const std::byte* source, std::size_t bytes) {
  if (target != pending_target_ + pending_bytes_) {
    flush();
  }
  const std::size_t head = std::min(bytes, (0 - reinterpret_cast<std::uintptr_t>(target)) % line);
  if (pending_bytes_ != 0) {
    std::memcpy(pending_ + pending_bytes_, source, head);
    pending_bytes_ += head;
    if (pending_bytes_ < line) {
      return;
    }
    StreamLine::copy<16>(pending_target_, pending_);
  } else if (head != 0) {
    std::memcpy(target, source, head);
  }
  pending_bytes_ = (bytes - head) % line;
  const std::size_t streamed_end = bytes - pending_bytes_;
  errands_.stores.add(
      source + head, static_cast<std::int64_t>((bytes - head) / line),
      reinterpret_cast<std::intptr_t>(target) - reinterpret_cast<std::intptr_t>(source));
  pending_target_ = target + streamed_end;
  if (pending_bytes_ != 0) {
    std::memcpy(pending_, source + streamed_end, pending_bytes_);
  }
}

}  // namespace lockstep::detail

#include "packet/stream_writer.hpp"

#include <algorithm>
#include <cstring>

#include "lockstep/packet/dispatch.hpp"

namespace lockstep::detail {
namespace {

#if LOCKSTEP_X86
LOCKSTEP_AVX512 void stream_avx512(std::byte* target, const std::byte* source, std::size_t bytes) {
  for (std::size_t at = 0; at < bytes; at += sizeof(__m512i)) {
    _mm512_stream_si512(reinterpret_cast<__m512i*>(target + at), _mm512_loadu_si512(source + at));
  }
}
#endif

void stream_baseline(std::byte* target, const std::byte* source, std::size_t bytes) {
#if LOCKSTEP_X86
  for (std::size_t at = 0; at < bytes; at += sizeof(__m128i)) {
    _mm_stream_si128(reinterpret_cast<__m128i*>(target + at),
                     _mm_loadu_si128(reinterpret_cast<const __m128i_u*>(source + at)));
  }
#else
  std::memcpy(target, source, bytes);
#endif
}

}  // namespace

StreamWriter::StreamWriter() : stream_(stream_baseline) {
#if LOCKSTEP_X86
  if (active_isa() == IsaLevel::avx512) {
    stream_ = stream_avx512;
  }
#endif
}

StreamWriter::~StreamWriter() {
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
    stream_(pending_target_, pending_, line);
  } else if (head != 0) {
    std::memcpy(target, source, head);
  }
  pending_bytes_ = (bytes - head) % line;
  const std::size_t streamed_end = bytes - pending_bytes_;
  stream_(target + head, source + head, streamed_end - head);
  pending_target_ = target + streamed_end;
  if (pending_bytes_ != 0) {
    std::memcpy(pending_, source + streamed_end, pending_bytes_);
  }
}

}  // namespace lockstep::detail

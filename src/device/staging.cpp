#include "lockstep/device/staging.hpp"

#include <algorithm>
#include <cstring>
#include <mutex>

#include "kernel/cpu/threads.hpp"

namespace lockstep::detail {
namespace {

constexpr std::size_t chunk = std::size_t{4} << 20;

// Untouched, and so free, until the first large copy.
alignas(4096) std::byte buffers[2][chunk];
std::mutex buffers_in_use;

void copy_in_parallel(std::byte* target, const std::byte* source, std::size_t bytes) {
  const auto count = static_cast<std::int64_t>(bytes);
  parallel_for(count, count / 4, 0, [&](std::int64_t first, std::int64_t end) {
    std::memcpy(target + first, source + first, static_cast<std::size_t>(end - first));
  });
}

void transfer_staged(std::byte* target, const std::byte* source, std::size_t bytes, Toward toward,
                     const Bus& bus) {
  const auto buffer = [](std::size_t at) { return buffers[at / chunk % 2]; };
  const auto size = [&](std::size_t at) { return std::min(chunk, bytes - at); };
  if (toward == Toward::device) {
    for (std::size_t at = 0; at < bytes; at += chunk) {
      copy_in_parallel(buffer(at), source + at, size(at));
      bus.wait();
      bus.start_copy(target + at, buffer(at), size(at), toward);
    }
    bus.wait();
    return;
  }
  bus.start_copy(buffer(0), source, size(0), toward);
  for (std::size_t at = 0; at < bytes; at += chunk) {
    bus.wait();
    if (const std::size_t next = at + chunk; next < bytes) {
      bus.start_copy(buffer(next), source + next, size(next), toward);
    }
    copy_in_parallel(target + at, buffer(at), size(at));
  }
}

}  // namespace

void transfer(void* target, const void* source, std::size_t bytes, Toward toward, const Bus& bus) {
  if (bytes >= 2 * chunk && default_threads() > 1 &&
      !bus.is_pinned(toward == Toward::device ? source : target)) {
    // Earlier work may write the host's memory, and the buffers should not be held while it runs.
    bus.wait();
    const std::unique_lock lock(buffers_in_use, std::try_to_lock);
    if (lock && (bus.is_pinned(buffers) || bus.pin(buffers, sizeof buffers))) {
      transfer_staged(static_cast<std::byte*>(target), static_cast<const std::byte*>(source), bytes,
                      toward, bus);
      return;
    }
  }
  bus.start_copy(target, source, bytes, toward);
  bus.wait();
}

}  // namespace lockstep::detail

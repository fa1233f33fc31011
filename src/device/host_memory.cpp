// Host memory for tensors. First touching a block costs more than a pass over it, and malloc soon
// gives freed pages back. So the last few blocks that were freed wait for a request of the same
// size, and large blocks use huge pages.
#include <sys/mman.h>
#include <sys/resource.h>

#include <array>
#include <atomic>
#include <cstdlib>
#include <cstring>

#include "core/handover.hpp"
#include "core/message.hpp"
#include "lockstep/core/error.hpp"
#include "lockstep/device/cpu.hpp"

namespace lockstep {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;
constexpr std::size_t least_kept = std::size_t{128} << 10;
constexpr std::size_t least_large = 2 * huge_page;
/// malloc may serve less from small pages, and offering those back costs more than a pass over
/// them.
constexpr std::size_t least_offered = std::size_t{32} << 20;

/// Freed blocks, which each start with their own size. Without a lock, fork is safe.
class Spares {
 public:
  /// Null if none has this size.
  void* take(std::size_t bytes) {
    for (std::atomic<void*>& place : places_) {
      void* const memory = trade(place, nullptr);
      if (memory != nullptr && std::memcmp(memory, &bytes, sizeof(bytes)) == 0) {
        return memory;
      }
      if (memory != nullptr) {
        std::free(trade(place, memory));
      }
    }
    return nullptr;
  }

  /// The oldest makes room.
  void keep(void* memory, std::size_t bytes) {
    std::memcpy(memory, &bytes, sizeof(bytes));
    for (std::atomic<void*>& place : places_) {
      memory = memory == nullptr ? nullptr : trade(place, memory);
    }
    std::free(memory);
  }

  void clear() {
    for (std::atomic<void*>& place : places_) {
      std::free(trade(place, nullptr));
    }
  }

 private:
  void* trade(std::atomic<void*>& place, void* memory) {
    handover_.release();
    void* const other = place.exchange(memory);
    handover_.acquire();
    return other;
  }

  std::array<std::atomic<void*>, 4> places_{};
  detail::Handover handover_;
};

constinit Spares medium_spares;
constinit Spares large_spares;

Spares& spares_for(std::size_t bytes) { return bytes < least_large ? medium_spares : large_spares; }

void* allocate_aligned(std::size_t bytes, std::size_t alignment) {
  void* memory = nullptr;
  if (posix_memalign(&memory, alignment, bytes) != 0) {
    detail::throw_no_host_memory(bytes);
  }
  return memory;
}

void* allocate_kept(std::size_t bytes) {
  if (void* const spare = spares_for(bytes).take(bytes)) {
    return spare;
  }
  if (bytes < least_large) {
    return allocate_aligned(bytes, 64);
  }
  // Large spares never add to a peak.
  large_spares.clear();
  void* const memory = allocate_aligned(bytes, huge_page);
  madvise(memory, bytes, MADV_HUGEPAGE);
  return memory;
}

bool is_limited(int resource) {
  rlimit limit{};
  getrlimit(resource, &limit);
  return limit.rlim_cur != RLIM_INFINITY;
}

void release_kept(void* memory, std::size_t bytes) {
  // A spare would count against such a limit, and fail the program's other allocations.
  if (is_limited(RLIMIT_AS) || is_limited(RLIMIT_DATA)) {
    std::free(memory);
    return;
  }
  // The system may take the pages back whenever it wants them, and they then read as zero.
  if (bytes >= least_offered) {
    madvise(memory, bytes / huge_page * huge_page, MADV_FREE);
  }
  spares_for(bytes).keep(memory, bytes);
}

}  // namespace

void detail::throw_no_host_memory(std::size_t bytes) {
  throw MemoryError(message("cannot allocate ", bytes, " bytes of host memory"));
}

std::shared_ptr<void> Cpu::allocate(std::size_t bytes) {
  if (bytes < least_kept) {
    return {allocate_aligned(bytes, 64), std::free};
  }
  return {allocate_kept(bytes), [bytes](void* memory) { release_kept(memory, bytes); }};
}

}  // namespace lockstep

// Host memory for tensors. First touching a large block costs more than a pass over it, so large
// blocks use huge pages, and the last few that were freed wait for a request of the same size.
#include <sys/mman.h>
#include <sys/resource.h>

#include <atomic>
#include <cstdlib>
#include <cstring>

#include "core/message.hpp"
#include "lockstep/core/error.hpp"
#include "lockstep/device/cpu.hpp"

namespace lockstep {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;
constexpr std::size_t least_large = 2 * huge_page;
/// malloc may serve less from small pages, and offering those back costs more than a pass over
/// them.
constexpr std::size_t least_offered = std::size_t{32} << 20;

/// Each holds a freed block that starts with its own size, or null. Without a lock, fork is safe.
constinit std::atomic<void*> spares[4];

void* allocate_aligned(std::size_t bytes, std::size_t alignment) {
  void* memory = nullptr;
  if (posix_memalign(&memory, alignment, bytes) != 0) {
    detail::throw_no_host_memory(bytes);
  }
  return memory;
}

/// Frees the spares that it finds to be of another size, so that they never add to a peak.
void* allocate_large(std::size_t bytes) {
  for (std::atomic<void*>& spare : spares) {
    void* const memory = spare.exchange(nullptr);
    if (memory != nullptr && std::memcmp(memory, &bytes, sizeof(bytes)) == 0) {
      return memory;
    }
    std::free(memory);
  }
  void* const memory = allocate_aligned(bytes, huge_page);
  madvise(memory, bytes, MADV_HUGEPAGE);
  return memory;
}

bool is_limited(int resource) {
  rlimit limit{};
  getrlimit(resource, &limit);
  return limit.rlim_cur != RLIM_INFINITY;
}

void release_large(void* memory, std::size_t bytes) {
  // A spare would count against such a limit, and fail the program's other allocations.
  if (is_limited(RLIMIT_AS) || is_limited(RLIMIT_DATA)) {
    std::free(memory);
    return;
  }
  // The system may take the pages back whenever it wants them, and they then read as zero.
  if (bytes >= least_offered) {
    madvise(memory, bytes / huge_page * huge_page, MADV_FREE);
  }
  std::memcpy(memory, &bytes, sizeof(bytes));
  for (std::atomic<void*>& spare : spares) {
    memory = memory == nullptr ? nullptr : spare.exchange(memory);
  }
  std::free(memory);
}

}  // namespace

void detail::throw_no_host_memory(std::size_t bytes) {
  throw MemoryError(message("cannot allocate ", bytes, " bytes of host memory"));
}

std::shared_ptr<void> Cpu::allocate(std::size_t bytes) {
  if (bytes < least_large) {
    return {allocate_aligned(bytes, 64), std::free};
  }
  return {allocate_large(bytes), [bytes](void* memory) { release_large(memory, bytes); }};
}

}  // namespace lockstep

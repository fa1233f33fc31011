#include "lockstep/device/cpu.hpp"

#include <sys/mman.h>

#include <cstdlib>

#include "core/message.hpp"
#include "kernel/cpu/threads.hpp"
#include "lockstep/core/error.hpp"
#include "lockstep/tensor/transfer.hpp"

namespace lockstep {

void detail::throw_no_host_memory(std::size_t bytes) {
  throw MemoryError(message("cannot allocate ", bytes, " bytes of host memory"));
}

Cpu::Cpu(int threads) : threads_(threads) {
  if (threads < 1 || threads > detail::most_threads) {
    throw ValueError(detail::message("Cpu: the thread count ", threads, " is not between 1 and ",
                                     detail::most_threads));
  }
}

int Cpu::threads() const { return threads_ != 0 ? threads_ : detail::default_threads(); }

std::string Cpu::name() const {
  return detail::message("Cpu (", name_of(detail::active_isa()), ", ", threads(),
                         threads() == 1 ? " thread)" : " threads)");
}

std::shared_ptr<void> Cpu::allocate(std::size_t bytes) {
  // Huge pages make first touch several times cheaper, and spare strided reads their TLB misses.
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  const std::size_t alignment = bytes >= 2 * huge_page ? huge_page : 64;
  void* memory = nullptr;
  if (posix_memalign(&memory, alignment, bytes) != 0) {
    detail::throw_no_host_memory(bytes);
  }
#if defined(MADV_HUGEPAGE)
  if (alignment == huge_page) {
    madvise(memory, bytes, MADV_HUGEPAGE);
  }
#endif
  return {memory, std::free};
}

}  // namespace lockstep

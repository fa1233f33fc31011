#include "lockstep/device/cpu.hpp"

#include "core/message.hpp"
#include "kernel/cpu/threads.hpp"
#include "lockstep/core/error.hpp"

namespace lockstep {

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

}  // namespace lockstep

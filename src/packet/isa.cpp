#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>

#include "lockstep/core/error.hpp"
#include "lockstep/packet/dispatch.hpp"

namespace lockstep::detail {
namespace {

constinit std::atomic<std::optional<IsaLevel>> chosen_level;

IsaLevel best_up_to([[maybe_unused]] IsaLevel cap) {
#if LOCKSTEP_X86
  __builtin_cpu_init();  // This may run before static constructors.
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                    __builtin_cpu_supports("f16c");
  const bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
  if (avx2 && avx512 && cap >= IsaLevel::avx512) {
    return IsaLevel::avx512;
  }
  if (avx2 && cap >= IsaLevel::avx2) {
    return IsaLevel::avx2;
  }
#elif LOCKSTEP_NEON
  if (cap >= IsaLevel::neon) {
    return IsaLevel::neon;
  }
#endif
  return IsaLevel::scalar;
}

IsaLevel cap_from_environment() {
  const char* const text = std::getenv("LOCKSTEP_ISA");
  if (text == nullptr || *text == '\0') {
    return IsaLevel::avx512;
  }
  for (const auto level : {IsaLevel::scalar, IsaLevel::neon, IsaLevel::avx2, IsaLevel::avx512}) {
    if (std::string_view(text) == name_of(level)) {
      return level;
    }
  }
  throw ValueError("LOCKSTEP_ISA is '" + std::string(text) +
                   "', which is not avx512, avx2, neon or scalar");
}

}  // namespace

IsaLevel active_isa() {
  if (const auto level = chosen_level.load(std::memory_order_relaxed)) {
    return *level;
  }
  const IsaLevel level = best_up_to(cap_from_environment());
  chosen_level.store(level, std::memory_order_relaxed);
  return level;
}

bool cap_isa(IsaLevel level) {
  const IsaLevel best = best_up_to(level);
  chosen_level.store(best, std::memory_order_relaxed);
  return best == level;
}

const char* name_of(IsaLevel level) {
  constexpr const char* names[] = {"scalar", "neon", "avx2", "avx512"};
  return names[static_cast<int>(level)];
}

}  // namespace lockstep::detail

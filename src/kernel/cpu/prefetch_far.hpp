#pragma once

#include <cstdint>

#include "lockstep/core/config.hpp"

namespace lockstep::detail {

/// The same as `prefetch`, into the second-level cache only. g++ deletes a call that does
/// nothing else, so whatever wraps it must be inlined too.
LOCKSTEP_ALWAYS_INLINE void prefetch_far(const void* base, std::int64_t bytes) {
  const auto address = reinterpret_cast<std::uintptr_t>(base) + static_cast<std::uintptr_t>(bytes);
  __builtin_prefetch(reinterpret_cast<const void*>(address), 0, 2);  // NOLINT(*-no-int-to-ptr)
}

}  // namespace lockstep::detail

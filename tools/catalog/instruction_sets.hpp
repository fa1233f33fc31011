#pragma once

#include "lockstep/packet/dispatch.hpp"

namespace lockstep::tools {

/// Calls `visit(name)` with each instruction set of this processor in force, then restores the cap.
template <class Visit>
void for_each_instruction_set(Visit visit) {
  using detail::IsaLevel;
  const IsaLevel before = detail::active_isa();
  for (const auto level : {IsaLevel::scalar, IsaLevel::neon, IsaLevel::avx2, IsaLevel::avx512}) {
    if (detail::cap_isa(level)) {
      visit(detail::name_of(level));
    }
  }
  detail::cap_isa(before);
}

}  // namespace lockstep::tools

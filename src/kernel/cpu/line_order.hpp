// Whether the CPU's packets run along lines or across them.
#pragma once

#include "kernel/cpu/block_copy.hpp"
#include "kernel/cpu/patches.hpp"
#include "lockstep/plan/lines.hpp"

namespace lockstep::detail {

/// Packets want a long side. Where the one that is contiguous is short, they take the other, and
/// the reader gathers it.
struct LineOrder {
  explicit LineOrder(const Lines& given)
      : across(given.inner >= shortest_row ||
               (given.length < shortest_row && given.outer * given.inner > given.length)),
        lines(given.inner >= shortest_row ? given
                                          : given.with_inner(across ? given.kept_slots() : 0)),
        plan(lines.sequence()),
        natural_inner_(given.inner) {}

  /// Where an element lies in a dense array of the given lines, which have `length` elements.
  std::int64_t place(std::int64_t line, std::int64_t at, std::int64_t length) const {
    return natural_inner_ == 1
               ? line * length + at
               : (line / natural_inner_ * length + at) * natural_inner_ + line % natural_inner_;
  }

  /// The number of lines that are interleaved in memory.
  std::int64_t interleaved() const { return natural_inner_; }

  bool across;
  /// With an inner size of 1, unless `across`.
  Lines lines;
  Plan plan;

 private:
  std::int64_t natural_inner_;
};

}  // namespace lockstep::detail

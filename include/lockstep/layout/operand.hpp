// An array that an expression reads. All indexing is folded into its address, so that the formula
// above it is purely elementwise.
#pragma once

#include "lockstep/layout/term.hpp"

namespace lockstep::detail {

/// Bytes of memory, from `first` up to `end`.
struct Footprint {
  std::uintptr_t first;
  std::uintptr_t end;
};

/// The part of an address that is not linear.
struct Detour {
  std::vector<Term> terms;
  /// What each term's value adds to the address.
  std::vector<std::int64_t> weights;
  Footprint footprint{};
  /// No address, and no argument before the first failed bound, is larger than this.
  std::int64_t magnitude = 0;

  friend bool operator==(const Detour& a, const Detour& b) {
    return a.terms == b.terms && a.weights == b.weights;
  }
};

struct Operand {
  const void* data = nullptr;
  int element_size = 0;
  /// Each element is its own address, as an int64; no memory is read.
  bool counts = false;
  /// In elements from `data`.
  Linear address;
  /// The bits of the elements outside a bound.
  std::uint64_t fill = 0;
  std::shared_ptr<const Detour> detour = nullptr;
  std::shared_ptr<void> owner = nullptr;
};

/// A compile-time limit on the detours of an expression's operands, which sizes GPU kernels.
struct Indexing {
  int terms = 0;
  /// Whether a term may be other than a bound on a single axis.
  bool remaps = false;

  constexpr bool boxed() const { return terms > 0; }
  constexpr int remap_terms() const { return remaps ? terms : 0; }

  constexpr Indexing plus(int more_terms, bool more_remaps) const {
    return {terms + more_terms, remaps || (more_remaps && terms + more_terms > 0)};
  }

  friend constexpr Indexing operator|(Indexing a, Indexing b) {
    return {a.terms > b.terms ? a.terms : b.terms, a.remaps || b.remaps};
  }
};

inline Operand dense_operand(const void* data, int element_size, const Shape& shape) {
  return {.data = data, .element_size = element_size, .address = {0, dense_strides(shape)}};
}

/// An operand that is true everywhere, until a bound says otherwise.
Operand true_operand();

/// 0, 1, 2 and so on, in row-major order.
Operand counting_operand(const Shape& shape);

/// `shape` is not empty.
Footprint footprint_of(const Operand& operand, const Shape& shape);

/// The largest distance of an element from `data`, or value of a term's argument.
std::int64_t magnitude_of(const Operand& operand, const Shape& shape);

/// Whether each operand always holds the same values as its counterpart.
bool same_elements(std::span<const Operand> operands, const Operand* counterparts);

/// Whether writing the target could change an element of a source before it is read.
bool conflicts(const Operand& target, std::span<const Operand> sources, const Shape& shape);

void reindex(std::span<Operand> operands, const AxisMap& map);

}  // namespace lockstep::detail

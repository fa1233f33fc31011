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

/// A compile-time limit on the detours of an expression's operands, which sizes GPU kernels: twice
/// their terms, and 1 if a term may be other than a bound on a single axis. It is no struct, since
/// nvcc cannot spell one in a type that a user names with `decltype`.
enum class Indexing : int {};  // NOLINT(performance-enum-size)

constexpr int terms_of(Indexing indexing) { return static_cast<int>(indexing) / 2; }
constexpr bool remaps(Indexing indexing) { return static_cast<int>(indexing) % 2 != 0; }
constexpr bool is_boxed(Indexing indexing) { return terms_of(indexing) > 0; }
constexpr int remap_terms(Indexing indexing) { return remaps(indexing) ? terms_of(indexing) : 0; }

constexpr Indexing with_terms(Indexing indexing, int more_terms, bool more_remaps) {
  const int terms = terms_of(indexing) + more_terms;
  return Indexing{2 * terms + (remaps(indexing) || (more_remaps && terms > 0) ? 1 : 0)};
}

constexpr Indexing operator|(Indexing a, Indexing b) {
  return with_terms(terms_of(a) > terms_of(b) ? a : b, 0, remaps(a) || remaps(b));
}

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

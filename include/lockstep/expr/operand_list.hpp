// How an expression holds its operands. Each operator moves them all into its result, so they are
// kept as small as the expression's type allows.
#pragma once

#include "lockstep/layout/operand.hpp"

namespace lockstep::detail {

/// An Operand without a detour, with no more slopes than it needs.
template <int Rank>
struct StridedOperand {
  const void* data;
  int element_size;
  bool counts;
  struct {
    std::int64_t offset;
    std::array<std::int64_t, Rank> slopes{};
  } address;
  std::shared_ptr<void> owner;
};

/// Copies all that both kinds of operand have, but for the owner, to one that is new.
template <class From, class To>
LOCKSTEP_HOST_INLINE void copy_place(const From& from, To& to) {
  to.data = from.data;
  to.element_size = from.element_size;
  to.counts = from.counts;
  to.address.offset = from.address.offset;
  for (std::size_t slot = 0; slot != from.address.slopes.size() && slot != to.address.slopes.size();
       ++slot) {
    to.address.slopes.data()[slot] = from.address.slopes.data()[slot];
  }
}

/// Copies or moves an operand to the next place of a list that is being filled. Each member is
/// written as wide as it will be read, since a wider load would wait for the stores to finish.
template <class From, class To>
LOCKSTEP_HOST_INLINE void append_operand(From&& from, To*& next) {
  copy_place(from, *next);
  if constexpr (requires { next->detour = from.detour; }) {
    next->fill = from.fill;
    next->detour = std::forward<From>(from).detour;
  }
  // NOLINTNEXTLINE(bugprone-use-after-move): another member.
  next++->owner = std::shared_ptr<void>(std::forward<From>(from).owner);
}

/// Stands among an expression's parts for operands that belong to no array. It moves them unless
/// they are const.
template <class Held>
struct LooseOperands {
  Held* first;
  int count;

  template <class To>
  void give_operands(To*& next) const {
    for (int at = 0; at < count; ++at) {
      append_operand(std::move(first[at]), next);
    }
  }
};

template <class Held>
LooseOperands(Held*, int) -> LooseOperands<Held>;

template <class Held, int Count>
struct LongList : std::vector<Held> {
  LongList() : std::vector<Held>(Count) {}  // NOLINT(*-use-equals-default): it has Count.
};

/// A long list is on the heap: all the temporaries of a statement live until its end, and their
/// lists together would grow as the square of its length.
template <class Held, int Count>
using OperandList =
    std::conditional_t<(Count <= 16), std::array<Held, Count>, LongList<Held, Count>>;

}  // namespace lockstep::detail

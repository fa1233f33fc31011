#include "lockstep/interop/partial_sum.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "lockstep/core/element.hpp"
#include "lockstep/packet/environment.hpp"

namespace lockstep::detail {
namespace {

template <class T>
T add(T left, T right) {
  if constexpr (Real<T>) {
    const DefaultEnvironment guard;
    // Volatile keeps the addition within the guard.
    volatile T sum = left;
    sum = sum + right;
    return std::isnan(sum) ? quiet_nan<T> : sum;
  } else {
    return static_cast<T>(static_cast<std::uint64_t>(left) + static_cast<std::uint64_t>(right));
  }
}

}  // namespace

std::int64_t subtree_size(std::int64_t first, std::int64_t end) {
  const auto fitting =
      static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(end - first)));
  return first == 0 ? fitting : std::min(fitting, first & -first);
}

template <class T>
std::size_t PartialSum<T>::bytes_used(std::int64_t whole_size) {
  const auto levels =
      static_cast<std::size_t>(std::bit_width(static_cast<std::uint64_t>(whole_size)));
  return offsetof(PartialSum, subtrees) + 2 * levels * sizeof(T);
}

template <class T>
void PartialSum<T>::append(std::int64_t size, T sum) {
  end += size;
  // While this is a right child, and its sibling is in the run too, they make way for their parent.
  for (; end % (2 * size) == 0 && end - 2 * size >= first; size *= 2) {
    sum = add(subtrees[--count], sum);
  }
  subtrees[count++] = sum;
}

template <class T>
void PartialSum<T>::append(const PartialSum& next) {
  for (std::int64_t at = 0; at < next.count; ++at) {
    append(subtree_size(end, next.end), next.subtrees[at]);
  }
}

template <class T>
T PartialSum<T>::total() const {
  // The padding on the right adds nothing, so the smallest subtrees meet first.
  T sum = count == 0 ? T(0) : subtrees[count - 1];
  for (std::int64_t at = count - 2; at >= 0; --at) {
    sum = add(subtrees[at], sum);
  }
  return sum;
}

template struct PartialSum<float>;
template struct PartialSum<double>;
template struct PartialSum<std::int64_t>;
template struct PartialSum<std::uint64_t>;

}  // namespace lockstep::detail

// NumPy 2's rules for the type that mixed operands compute in.
#pragma once

#include "lockstep/core/element.hpp"

namespace lockstep::detail {

/// The narrowest real that NumPy would compute a T in.
template <class T>
using RealFor = std::conditional_t<Real<T>, T, std::conditional_t<(sizeof(T) <= 2), float, double>>;

template <class A, class B>
constexpr auto promoted() {
  if constexpr (std::is_void_v<A> || (std::same_as<A, bool> && !std::is_void_v<B>)) {
    return std::type_identity<B>{};
  } else if constexpr (std::is_void_v<B> || std::same_as<B, bool>) {
    return std::type_identity<A>{};
  } else if constexpr (Real<A> || Real<B>) {
    return std::common_type<RealFor<A>, RealFor<B>>{};
  } else if constexpr (std::is_signed_v<A> == std::is_signed_v<B>) {
    return std::conditional<(sizeof(A) >= sizeof(B)), A, B>{};
  } else {
    constexpr std::size_t signed_bytes = std::is_signed_v<A> ? sizeof(A) : sizeof(B);
    constexpr std::size_t unsigned_bytes = std::is_signed_v<A> ? sizeof(B) : sizeof(A);
    constexpr std::size_t bytes = signed_bytes > unsigned_bytes ? signed_bytes : 2 * unsigned_bytes;
    return std::conditional<(bytes > 8), double, SignedOfSize<bytes>>{};
  }
}

template <class... Types>
struct Promotion {
  using type = void;
};

template <class First, class... Rest>
struct Promotion<First, Rest...> {
  using type = typename decltype(promoted<First, typename Promotion<Rest...>::type>())::type;
};

/// The type that holds them all; each void is passed over.
template <class... Types>
using Promote = typename Promotion<Types...>::type;

template <class Strong, class Weak>
constexpr auto promoted_weakly() {
  if constexpr (std::is_void_v<Strong>) {
    return std::type_identity<Weak>{};
  } else if constexpr (Real<Weak> && !Real<Strong>) {
    return Promotion<Strong, Weak>{};
  } else if constexpr (std::same_as<Strong, bool> && Integer<Weak>) {
    return std::type_identity<std::int64_t>{};
  } else {
    return std::type_identity<Strong>{};
  }
}

/// A plain number is weak: it takes the array's type unless it is of a higher kind.
template <class Strong, class Weak>
using PromoteWeakly = typename decltype(promoted_weakly<Strong, Weak>())::type;

}  // namespace lockstep::detail

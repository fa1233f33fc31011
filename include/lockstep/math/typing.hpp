// Which arguments an operation accepts, and the types it computes in and returns. The same rules
// serve numbers, packets and tensors.
#pragma once

#include <utility>

#include "lockstep/core/promotion.hpp"
#include "lockstep/packet/packet.hpp"

namespace lockstep::detail {

/// In rising order: a call takes the highest kind among its arguments.
enum class Kind : std::uint8_t { invalid, number, packet, vendor_vector, expression };

/// Later layers add their own kinds of argument by specialising this.
template <class T>
struct ArgumentTraits {
  static constexpr Kind kind = Element<T> ? Kind::number : Kind::invalid;
  using Value = std::conditional_t<Element<T>, T, void>;
};

template <class P>
  requires(is_packet<P> || is_mask<P>)
struct ArgumentTraits<P> {
  static constexpr Kind kind = Kind::packet;
  using Value = ValueOf<P>;
};

template <class T>
inline constexpr Kind kind_of = ArgumentTraits<std::remove_cvref_t<T>>::kind;

template <class T>
using ElementOf = typename ArgumentTraits<std::remove_cvref_t<T>>::Value;

enum class Domain : std::uint8_t {
  anything,    // Bools compute as 0 and 1.
  numbers,     // Not bools alone.
  integers,    // Not bools alone, and no reals.
  bits,        // Integers, or bools as masks.
  truths,      // Everything becomes bool.
  reals,       // Integers and bools become reals.
  comparable,  // Integers of any two types compare exactly.
};

/// The base of an operation: a struct with a name and a call operator on packets.
template <int Arity, Domain TheDomain, bool Predicate = false>
struct Operation {
  static constexpr int arity = Arity;
  static constexpr Domain domain = TheDomain;
  static constexpr bool predicate = Predicate;
  /// One argument may stay out of the promotion, with a type of its own.
  static constexpr int fixed_position = -1;
  using Fixed = void;
  /// Whether results are operands' bits, unchanged. A NaN is then stored as it is.
  static constexpr bool copies = false;
};

template <class Op, class Positions, class... Arguments>
struct TypingAt;

template <class Op, int... Position, class... Arguments>
struct TypingAt<Op, std::integer_sequence<int, Position...>, Arguments...> {
 private:
  template <bool Keep, class T>
  using OnlyIf = std::conditional_t<Keep, T, void>;
  template <int At, class Argument>
  using Shared = OnlyIf<At != Op::fixed_position, Canonical<ElementOf<Argument>>>;
  template <int At, class Argument>
  using Number = OnlyIf<kind_of<Argument> == Kind::number, Shared<At, Argument>>;

  using Strong =
      Promote<OnlyIf<kind_of<Arguments> != Kind::number, Shared<Position, Arguments>>...>;
  using Weak =
      PromoteWeakly<Promote<OnlyIf<Real<ElementOf<Arguments>>, Number<Position, Arguments>>...>,
                    Promote<OnlyIf<!Real<ElementOf<Arguments>>, Number<Position, Arguments>>...>>;
  static constexpr bool exact_comparison =
      Op::domain == Domain::comparable && (!Real<ElementOf<Arguments>> && ...);
  using Promoted =
      std::conditional_t<exact_comparison, Promote<Strong, Weak>, PromoteWeakly<Strong, Weak>>;
  static constexpr bool all_bools = std::same_as<Promoted, bool>;

  static constexpr auto common() {
    if constexpr (Op::domain == Domain::reals) {
      return std::type_identity<RealFor<Promoted>>{};
    } else if constexpr (Op::domain == Domain::truths) {
      return std::type_identity<bool>{};
    } else {
      return std::conditional<all_bools && Op::domain != Domain::bits, std::uint8_t, Promoted>{};
    }
  }
  using Common = typename decltype(common())::type;

 public:
  /// What the argument at a position is converted to. No type holds both int64 and uint64, so in a
  /// comparison each keeps its sign.
  template <int At, class Argument>
  using Parameter = std::conditional_t<
      At == Op::fixed_position, typename Op::Fixed,
      std::conditional_t<exact_comparison && Real<Common>,
                         IntegerOfSize<8, std::is_signed_v<ElementOf<Argument>>>, Common>>;

  /// What the operation gives, which differs from the result where bools compute as numbers.
  using Computed = std::conditional_t<Op::predicate, bool, Common>;

  using Result = std::conditional_t<Op::predicate || (all_bools && Op::domain == Domain::anything),
                                    bool, Common>;

  static constexpr bool valid =
      !(all_bools && (Op::domain == Domain::numbers || Op::domain == Domain::integers)) &&
      !(Real<Common> && (Op::domain == Domain::integers || Op::domain == Domain::bits)) &&
      ((Position != Op::fixed_position || !Integer<typename Op::Fixed> ||
        Integer<ElementOf<Arguments>>) &&
       ...);
};

template <class... Arguments>
using PositionsOf = std::make_integer_sequence<int, sizeof...(Arguments)>;

template <class Op, class... Arguments>
using Typing = TypingAt<Op, PositionsOf<Arguments...>, std::remove_cvref_t<Arguments>...>;

template <class Op, class... Arguments>
concept Accepts = sizeof...(Arguments) == Op::arity &&
                  ((kind_of<Arguments> != Kind::invalid) && ...) && Typing<Op, Arguments...>::valid;

}  // namespace lockstep::detail

// N lanes as a tree of registers, and each primitive of an instruction set applied across one.
#pragma once

#include "lockstep/packet/leading.hpp"
#include "lockstep/packet/scalar.hpp"

namespace lockstep::detail {

/// Either one register, or a low and a high half. Unlike an array, this needs no loop to be
/// unrolled before the compiler can keep it out of memory.
template <class Register, int Count>
struct Registers {
  static constexpr bool single = false;
  using Low = Registers<Register, Count / 2>;
  using High = Registers<Register, Count - Count / 2>;
  static constexpr int low_count = Count / 2;
  Low low;
  High high;
};

template <class Register>
struct Registers<Register, 1> {
  static constexpr bool single = true;
  Register only;
};

namespace across {

#define LOCKSTEP_ACROSS(name, primitive)                                   \
  template <class Isa, class Result, class Lane = void, class... Operands> \
  LOCKSTEP_INLINE Result name(const Operands&... operands) {               \
    if constexpr (Result::single) {                                        \
      return {Isa::primitive(operands.only...)};                           \
    } else {                                                               \
      return {name<Isa, typename Result::Low, Lane>(operands.low...),      \
              name<Isa, typename Result::High, Lane>(operands.high...)};   \
    }                                                                      \
  }
#define LOCKSTEP_PRIMITIVE(name) LOCKSTEP_ACROSS(name, name)
LOCKSTEP_PRIMITIVE(add)
LOCKSTEP_PRIMITIVE(subtract)
LOCKSTEP_PRIMITIVE(multiply)
LOCKSTEP_PRIMITIVE(multiply_halves)
LOCKSTEP_PRIMITIVE(divide)
LOCKSTEP_PRIMITIVE(negate)
LOCKSTEP_PRIMITIVE(fma)
LOCKSTEP_PRIMITIVE(sqrt)
LOCKSTEP_PRIMITIVE(abs)
LOCKSTEP_PRIMITIVE(rint)
LOCKSTEP_PRIMITIVE(floor)
LOCKSTEP_PRIMITIVE(ceil)
LOCKSTEP_PRIMITIVE(trunc)
LOCKSTEP_PRIMITIVE(at_most)
LOCKSTEP_PRIMITIVE(at_least)
LOCKSTEP_PRIMITIVE(bit_and)
LOCKSTEP_PRIMITIVE(bit_or)
LOCKSTEP_PRIMITIVE(bit_xor)
LOCKSTEP_PRIMITIVE(shift_left)
LOCKSTEP_PRIMITIVE(shift_right)
LOCKSTEP_PRIMITIVE(equal)
LOCKSTEP_PRIMITIVE(less)
LOCKSTEP_PRIMITIVE(less_equal)
LOCKSTEP_PRIMITIVE(select)
LOCKSTEP_PRIMITIVE(mask_not)
LOCKSTEP_ACROSS(reinterpret, template reinterpret<Lane>)
LOCKSTEP_ACROSS(convert, template convert<Lane>)
#undef LOCKSTEP_PRIMITIVE
#undef LOCKSTEP_ACROSS

template <class Result, class Register>
LOCKSTEP_INLINE Result repeat(const Register& value) {
  if constexpr (Result::single) {
    return {value};
  } else {
    return {repeat<typename Result::Low>(value), repeat<typename Result::High>(value)};
  }
}

/// The union of all the mask registers.
template <class Isa, class Masks>
LOCKSTEP_INLINE auto merge(const Masks& masks) {
  if constexpr (Masks::single) {
    return masks.only;
  } else {
    return Isa::bit_or(merge<Isa>(masks.low), merge<Isa>(masks.high));
  }
}

/// Doubles the width of each lane. A Lane of bool stands for a mask.
template <class Isa, class Result, class Lane, class Source>
LOCKSTEP_INLINE Result widen(const Source& source) {
  if constexpr (!Source::single) {
    return {widen<Isa, typename Result::Low, Lane>(source.low),
            widen<Isa, typename Result::High, Lane>(source.high)};
  } else if constexpr (std::same_as<Lane, bool>) {
    return {{Isa::template widen_mask<0>(source.only)}, {Isa::template widen_mask<1>(source.only)}};
  } else {
    return {{Isa::template widen<Lane, 0>(source.only)},
            {Isa::template widen<Lane, 1>(source.only)}};
  }
}

/// Halves the width of each lane. A Lane of bool stands for a mask.
template <class Isa, class Result, class Lane, class Source>
LOCKSTEP_INLINE Result narrow(const Source& source) {
  if constexpr (!Result::single) {
    return {narrow<Isa, typename Result::Low, Lane>(source.low),
            narrow<Isa, typename Result::High, Lane>(source.high)};
  } else if constexpr (std::same_as<Lane, bool>) {
    return {Isa::narrow_mask(source.low.only, source.high.only)};
  } else {
    return {Isa::template narrow<Lane>(source.low.only, source.high.only)};
  }
}

template <class Isa, class Result, int... Extents, class Indices, class... Source>
LOCKSTEP_INLINE Result lookup(const Indices& indices, Source... source) {
  if constexpr (Result::single) {
    return {Isa::template lookup<Extents...>(source..., indices.only)};
  } else {
    return {lookup<Isa, typename Result::Low, Extents...>(indices.low, source...),
            lookup<Isa, typename Result::High, Extents...>(indices.high, source...)};
  }
}

/// With a count, touches only that many lanes.
template <class Isa, class Result, class Lane, class T, class... Count>
LOCKSTEP_INLINE Result load(const T* source, Count... count) {
  constexpr int lanes = Isa::template lanes<sizeof(Lane)>;
  if constexpr (!Result::single) {
    constexpr int split = Result::low_count * lanes;
    return {load<Isa, typename Result::Low, Lane>(source, (count < split ? count : split)...),
            load<Isa, typename Result::High, Lane>(source + split,
                                                   (count < split ? 0 : count - split)...)};
  } else if constexpr (sizeof...(Count) == 0) {
    return {Isa::template load<Lane>(source)};
  } else if constexpr (lanes == 1) {
    return {((count != 0) && ...) ? Isa::template load<Lane>(source) : Lane{}};
  } else if constexpr (requires { Isa::template load_first<Lane>(source, 1); }) {
    return {Isa::template load_first<Lane>(source, count...)};
  } else {
    const auto words = leading_words<typename Isa::TwoWords, lanes * sizeof(T), sizeof(T)>(
        source, static_cast<std::size_t>(count) * sizeof(T)...);
    return {Isa::template load<Lane>(reinterpret_cast<const T*>(&words))};
  }
}

template <class Isa, class Lane, class T, class Source, class... Count>
LOCKSTEP_INLINE void store(T* target, const Source& source, Count... count) {
  if constexpr (!Source::single) {
    constexpr int split = Source::low_count * Isa::template lanes<sizeof(Lane)>;
    store<Isa, Lane>(target, source.low, (count < split ? count : split)...);
    store<Isa, Lane>(target + split, source.high, (count < split ? 0 : count - split)...);
  } else if constexpr (sizeof...(Count) == 0) {
    Isa::store(target, source.only);
  } else if constexpr (requires { Isa::store_first(target, source.only, 1); }) {
    Isa::store_first(target, source.only, count...);
  } else {
    T all[Isa::template lanes<sizeof(Lane)>];
    Isa::store(all, source.only);
    copy_leading<sizeof(all), sizeof(T)>(target, all,
                                         static_cast<std::size_t>(count) * sizeof(T)...);
  }
}

}  // namespace across
}  // namespace lockstep::detail

// An operation for each line of the function list. Device code inlines the body; the host calls
// the library's compiled copy.
#pragma once

#include "lockstep/math/list.hpp"
#include "lockstep/math/typing.hpp"

namespace lockstep::detail {

template <class Signature>
struct ApproximatedOperation;

template <class... Parameters>
struct ApproximatedOperation<float(Parameters...)>
    : Operation<sizeof...(Parameters), Domain::reals> {
  static constexpr int fixed_position = std::same_as<float(Parameters...), OrderFirst<float>> ? 0
                                        : std::same_as<float(Parameters...), ExponentLast<float>>
                                            ? 1
                                            : -1;
  using Fixed = std::int32_t;
};

template <class P>
struct Spilled {
  ValueOf<P> lanes[P::size];
  LOCKSTEP_INLINE explicit Spilled(const P& packet) { packet.store(lanes); }
};

template <class Function, template <class> class Signature>
struct Approximated : ApproximatedOperation<Signature<float>> {
  template <class T>
  using Kernels = Compiled<Function, Signature<T>>;

#if !LOCKSTEP_DEVICE_PASS
  template <class First, class... Rest>
  static LOCKSTEP_INLINE auto call_compiled(const First& first, const Rest&... rest) {
    using T = std::common_type_t<ValueOf<First>, ValueOf<Rest>...>;
    using P = typename First::template Of<T>;
    if constexpr (P::size == 1) {
      return P(Kernels<T>::scalar(first[0], rest[0]...));
    } else {
      T results[P::size];
      Kernels<T>::array(P::size, results, Spilled<First>(first).lanes,
                        Spilled<Rest>(rest).lanes...);
      return P::load(results);
    }
  }
#endif
};

/// An operation that the host evaluates a whole array at a time.
template <class Op>
concept HasKernels = requires { typename Op::template Kernels<float>; };

namespace function {

#if LOCKSTEP_DEVICE_PASS
#define LOCKSTEP_BODY_OF(tag) math::tag
#else
#define LOCKSTEP_BODY_OF(tag) call_compiled
#endif

#define LOCKSTEP_DEFINE_OPERATION(tag, Signature, ...)                  \
  struct tag : Approximated<tag, Signature> {                           \
    static constexpr const char* name = #tag;                           \
    template <class... Packets>                                         \
    LOCKSTEP_INLINE auto operator()(const Packets&... operands) const { \
      return LOCKSTEP_BODY_OF(tag)(operands...);                        \
    }                                                                   \
  };
LOCKSTEP_MATH_FUNCTIONS(LOCKSTEP_DEFINE_OPERATION)
#undef LOCKSTEP_DEFINE_OPERATION
#undef LOCKSTEP_BODY_OF

}  // namespace function
}  // namespace lockstep::detail

// Compiles one function's body for each instruction set. CMake includes this once a function.
#pragma once

#include <atomic>

#include "lockstep/math/compiled.hpp"
#include "lockstep/packet/dispatch.hpp"
#include "lockstep/packet/memory.hpp"
#include "packet/errands.hpp"

namespace lockstep::detail {

/// Its `apply` calls the body of the function that the tag names.
template <class Function>
struct BodyOf;

/// Registers in flight hide each other's latency. AVX-512 has room for four of an elementary
/// function; special functions lose as much as they gain, as more lanes take more side paths.
template <class Function, class Isa>
inline constexpr int registers_in_flight = std::same_as<Isa, Scalar> ? 1 : 2;
#if LOCKSTEP_X86 && defined(LOCKSTEP_ELEMENTARY_BODY)
template <class Function>
inline constexpr int registers_in_flight<Function, Avx512> = 4;
#endif

inline constexpr std::int64_t bytes_between_errands = 512;

template <class Function>
struct ArrayKernel {
  template <class Isa, class T, class... Arguments>
  static LOCKSTEP_INLINE void run(Errands* errands, std::int64_t count, T* results,
                                  const Arguments*... inputs) {
    constexpr int most = registers_in_flight<Function, Isa> * Isa::template lanes<sizeof(T)>;
    // What is left, which is all of a call for one packet, goes in the smallest packets there are.
    constexpr int fewest = Isa::template lanes<sizeof(float)>;
    std::int64_t done = 0;
    if constexpr (most > fewest) {
      for (; count - done >= most; done += most) {
        run_errands<Isa, T>(errands, done);
        step<most, Isa>(most, results + done, (inputs + done)...);
      }
    }
    for (; done < count; done += fewest) {
      if constexpr (most <= fewest) {
        run_errands<Isa, T>(errands, done);
      }
      step<fewest, Isa>(count - done, results + done, (inputs + done)...);
    }
  }

  template <class Isa, class T>
  static LOCKSTEP_HOST_INLINE void run_errands(Errands* errands, std::int64_t done) {
    if (done % (bytes_between_errands / std::int64_t{sizeof(T)}) == 0 && errands != nullptr)
        [[unlikely]] {
      errands->prefetches.step<4 * Isa::template lanes<4>>();
      errands->stores.step<4 * Isa::template lanes<4>>();
    }
  }

  template <int N, class Isa, class T, class... Arguments>
  static LOCKSTEP_INLINE void step(std::int64_t count, T* results, const Arguments*... inputs) {
    const auto values = BodyOf<Function>::apply(load_up_to<N, Isa>(inputs, count)...);
    store_up_to(results, canonical(values), count);
  }
};

/// One lane, but inside an instruction set's entry point, where fma is one instruction.
template <class Function>
struct ScalarKernel {
  template <class Isa, class... Arguments>
  static LOCKSTEP_INLINE auto run(Arguments... arguments) {
    return BodyOf<Function>::apply(Packet<Arguments, 1>(arguments)...)[0];
  }
};

/// Holds the chosen entry point; the first call chooses it.
template <class Function, class T, class... Arguments>
struct ScalarEntry {
  static T choose(Arguments... arguments) {
    auto* entry = &run_scalar<ScalarKernel<Function>, Arguments...>;
#if LOCKSTEP_X86
    if (active_isa() >= IsaLevel::avx2) {
      entry = &run_avx2<ScalarKernel<Function>, Arguments...>;
    }
#endif
    chosen.store(entry, std::memory_order_relaxed);
    return entry(arguments...);
  }

  static inline constinit std::atomic<T (*)(Arguments...)> chosen{&choose};
};

template <class Function, class T, class... Arguments>
T Compiled<Function, T(Arguments...)>::scalar(Arguments... arguments) {
  return ScalarEntry<Function, T, Arguments...>::chosen.load(std::memory_order_relaxed)(
      arguments...);
}

template <class Function, class T, class... Arguments>
void Compiled<Function, T(Arguments...)>::array(std::int64_t count, T* results,
                                                const Arguments*... inputs, Errands* errands) {
  dispatch<ArrayKernel<Function>>(errands, count, results, inputs...);
}

}  // namespace lockstep::detail

#define LOCKSTEP_COMPILE_FUNCTION(name, Signature)                   \
  namespace lockstep::detail {                                       \
  namespace function {                                               \
  struct name;                                                       \
  }                                                                  \
  template <>                                                        \
  struct BodyOf<function::name> {                                    \
    template <class... Packets>                                      \
    static LOCKSTEP_INLINE auto apply(const Packets&... arguments) { \
      return math::name(arguments...);                               \
    }                                                                \
  };                                                                 \
  template struct Compiled<function::name, Signature<float>>;        \
  template struct Compiled<function::name, Signature<double>>;       \
  }

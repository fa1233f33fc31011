// A functor for each function, which calls its public name on numbers or packets.
#pragma once

#include "catalog/route.hpp"
#include "lockstep/math.hpp"

namespace lockstep::tools {
namespace calls {

#define LOCKSTEP_DEFINE_CALL(name, ...)                                    \
  struct name {                                                            \
    template <class... Arguments>                                          \
    LOCKSTEP_INLINE auto operator()(const Arguments&... arguments) const { \
      return lockstep::name(arguments...);                                 \
    }                                                                      \
  };
LOCKSTEP_CATALOGUED_FUNCTIONS(LOCKSTEP_DEFINE_CALL)
#undef LOCKSTEP_DEFINE_CALL

}  // namespace calls

template <class Runner>
Route route_through() {
  Route route;
#define LOCKSTEP_ADD(name, Kind, ...) route.add<Runner, calls::name, detail::Kind>(#name);
  LOCKSTEP_CATALOGUED_FUNCTIONS(LOCKSTEP_ADD)
#undef LOCKSTEP_ADD
  return route;
}

struct OneAtATime {
  template <class Call, class T, class... Inputs>
  static void run(std::int64_t count, T* results, const Inputs*... inputs) {
    for (std::int64_t index = 0; index < count; ++index) {
      results[index] = Call{}(inputs[index]...);
    }
  }
};

}  // namespace lockstep::tools

// A route is one way to call every function: on scalars, packets or tensors, or inside a kernel.
#pragma once

#include <map>

#include "catalog/exact.hpp"
#include "catalog/function.hpp"

namespace lockstep::tools {

class Route {
 public:
  /// `Runner::run<Call>(count, results, inputs...)` applies the functor `Call` to arrays.
  template <class Runner, class Call, template <class> class Kind>
  void add(std::string_view name) {
    kernels_[{name, format_of<float>.name}] =
        erase<Runner, Call>(std::type_identity<Kind<float>>{});
    kernels_[{name, format_of<double>.name}] =
        erase<Runner, Call>(std::type_identity<Kind<double>>{});
  }

  bool has(const Function& function) const {
    return kernels_.contains({function.name, function.format.name});
  }

  Kernel operator[](const Function& function) const {
    return kernels_.at({function.name, function.format.name});
  }

 private:
  template <class Runner, class Call, class T, class First, class... Second>
  static Kernel erase(std::type_identity<T(First, Second...)> /*signature*/) {
    return [](std::int64_t count, void* results, const void* first,
              [[maybe_unused]] const void* second) {
      Runner::template run<Call>(count, static_cast<T*>(results), static_cast<const First*>(first),
                                 static_cast<const Second*>(second)...);
    };
  }

  std::map<std::pair<std::string_view, std::string_view>, Kernel> kernels_;
};

}  // namespace lockstep::tools

#include "catalog/shared_library.hpp"

#include <dlfcn.h>

namespace lockstep::tools {
namespace {

template <class T, class First, class... Second>
ForeignKernel loop_over(void* address) {
  return [call = reinterpret_cast<T (*)(First, Second...)>(address)](
             std::int64_t count, void* results, const void* first,
             [[maybe_unused]] const void* second) {
    for (std::int64_t index = 0; index < count; ++index) {
      static_cast<T*>(results)[index] = call(static_cast<const First*>(first)[index],
                                             static_cast<const Second*>(second)[index]...);
    }
  };
}

template <class T>
ForeignKernel loop_over(void* address, Signature signature) {
  switch (signature) {
    case Signature::Unary:
      return loop_over<T, T>(address);
    case Signature::OrderFirst:
      return loop_over<T, int, T>(address);
    case Signature::ExponentLast:
      return loop_over<T, T, int>(address);
    default:
      return loop_over<T, T, T>(address);
  }
}

}  // namespace

// Deep binding keeps a library that shares libm's names from calling libm.
SharedLibrary::SharedLibrary(const std::string& path)
    : handle_(dlopen(path.c_str(), RTLD_NOW | RTLD_DEEPBIND)) {}

void* SharedLibrary::symbol(const std::string& name) const {
  return handle_ == nullptr ? nullptr : dlsym(handle_, name.c_str());
}

ForeignKernel SharedLibrary::scalar_loop(const Function& function, std::string_view name) const {
  const bool is_float = function.format.is_float();
  void* const address = symbol(std::string(name) + (is_float ? "f" : ""));
  if (address == nullptr) {
    return {};
  }
  return is_float ? loop_over<float>(address, function.signature)
                  : loop_over<double>(address, function.signature);
}

const SharedLibrary& system_libm() {
  static const SharedLibrary library("libm.so.6");
  return library;
}

}  // namespace lockstep::tools

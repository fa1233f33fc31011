// Other libraries' functions, found by name at run time.
#pragma once

#include <functional>

#include "catalog/function.hpp"

namespace lockstep::tools {

/// A kernel with state. Empty where a library lacks the function.
using ForeignKernel = std::function<std::remove_pointer_t<Kernel>>;

class SharedLibrary {
 public:
  /// A library that cannot be loaded has no symbols. It stays loaded until the program ends.
  explicit SharedLibrary(const std::string& path);

  void* symbol(const std::string& name) const;

  /// A loop over the scalar function that C would call `name`, with an f for float.
  ForeignKernel scalar_loop(const Function& function, std::string_view name) const;

 private:
  void* handle_;
};

const SharedLibrary& system_libm();

}  // namespace lockstep::tools

// What the tests of the math functions share, on HIP and SYCL.
#pragma once

#include "math/expectations.hpp"
#include "support/device.hpp"

namespace lockstep::tools {

/// Calls the route's kernels on copies of the inputs in the device's memory.
inline Evaluate on_the_device(Route route) {
  return [route = std::move(route)](const Function& function, std::span<const Arguments> inputs) {
    const Device device;
    const auto copy = [&](const std::vector<std::byte>& bytes) {
      const auto memory = device.allocate(bytes.size() + 1);
      if (!bytes.empty()) {
        device.upload(memory.get(), bytes.data(), bytes.size());
      }
      return memory;
    };
    const Columns columns(function, inputs);
    std::vector bytes(inputs.size() * function.width(), std::byte{0xa5});
    const auto results = copy(bytes);
    route[function](std::ssize(inputs), results.get(), copy(columns.first).get(),
                    copy(columns.second).get());
    device.download(bytes.data(), results.get(), bytes.size());
    return widen(function, bytes);
  };
}

}  // namespace lockstep::tools

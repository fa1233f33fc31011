// Some compilers round loosely on a device under flags that set no macro, and some devices have no
// subnormals. Such a back end runs this check once a device, rather than give other bits.
#pragma once

#include <string>
#include <vector>

#include "lockstep/core/error.hpp"
#include "lockstep/packet/environment.hpp"
#include "lockstep/packet/operations.hpp"

namespace lockstep::detail {

struct ArithmeticCheck {
  static constexpr int threads = 256;
  struct Shared {};

  static constexpr const char* faults[] = {"flushes subnormal floats", "fuses a product with a sum",
                                           "does not round float division correctly",
                                           "does not round float square roots correctly"};
  static constexpr int operations = 4;

  /// Any two significands, in 1 to 2 and in 2 to 4.
  static LOCKSTEP_INLINE void compute(std::uint32_t seed, std::uint32_t* results) {
    using P = Packet<float, 1>;
    const P::Unsigned mixed = seed * 0x9e3779b9U;
    const P subnormal = from_bits<P>(mixed >> 9);
    const P a = from_bits<P>(to_bits(subnormal) | 0x3f800000U);
    const P b = from_bits<P>(((mixed * mixed) >> 9) | 0x40000000U);
    results[0] = to_bits(subnormal * a)[0];
    results[1] = to_bits(a * b - a)[0];
    results[2] = to_bits(a / b)[0];
    results[3] = to_bits(sqrt(b))[0];
  }

  static std::int64_t groups() { return 4; }

  template <class Group>
  LOCKSTEP_DEVICE_INLINE void operator()(const Group& group, Shared& /*shared*/) const {
    const std::uint32_t seed = group.index() * threads + group.thread();
    compute(seed, results + seed * operations);
  }

  std::uint32_t* results;
};

/// Throws, with the advice, unless the device's float arithmetic has the host's bits.
template <class Device>
void check_arithmetic(const Device& device, const char* advice) {
  using Check = ArithmeticCheck;
  const auto seeds = static_cast<std::uint32_t>(Check::groups() * Check::threads);
  std::vector<std::uint32_t> found(std::size_t{seeds} * Check::operations);
  const std::size_t bytes = found.size() * sizeof(found[0]);
  const auto memory = device.allocate(bytes);
  device.launch(Check{static_cast<std::uint32_t*>(memory.get())});
  device.download(found.data(), memory.get(), bytes);

  const DefaultEnvironment environment;
  for (std::uint32_t seed = 0; seed < seeds; ++seed) {
    std::uint32_t expected[Check::operations];
    Check::compute(seed, expected);
    for (std::uint32_t operation = 0; operation < Check::operations; ++operation) {
      if (found[seed * Check::operations + operation] != expected[operation]) {
        throw DeviceError(device.name() + " " + Check::faults[operation] +
                          ", so its bits would differ: " + advice);
      }
    }
  }
}

}  // namespace lockstep::detail

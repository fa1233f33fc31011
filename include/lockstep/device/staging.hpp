// Large copies between a GPU and ordinary host memory. A runtime moves those through a pinned
// buffer with one thread, at a fifth of the bus's speed; here all threads fill or drain one buffer
// while the bus moves another.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace lockstep::detail {

enum class Toward : std::uint8_t { device, host };

struct Bus {
  /// Both return whether the memory is pinned.
  std::function<bool(void* memory, std::size_t bytes)> pin;
  std::function<bool(const void* memory)> is_pinned;
  std::function<void(void* target, const void* source, std::size_t bytes)> start_copy;
  std::function<void()> wait;
};

/// Returns when the copy is done.
void transfer(void* target, const void* source, std::size_t bytes, Toward toward, const Bus& bus);

}  // namespace lockstep::detail

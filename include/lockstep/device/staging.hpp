// Large copies between a GPU and ordinary host memory. A runtime moves those through a pinned
// buffer with one thread, at a fifth of the bus's speed; here all threads fill or drain one buffer
// while the bus moves another.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lockstep::detail {

enum class Toward : std::uint8_t { device, host };

class Bus {
 public:
  /// Both return whether the memory is pinned.
  virtual bool pin(void* memory, std::size_t bytes) const = 0;
  virtual bool is_pinned(const void* memory) const = 0;
  virtual void start_copy(void* target, const void* source, std::size_t bytes,
                          Toward toward) const = 0;
  virtual void wait() const = 0;

 protected:
  ~Bus() = default;
};

/// Returns when the copy is done.
void transfer(void* target, const void* source, std::size_t bytes, Toward toward, const Bus& bus);

}  // namespace lockstep::detail

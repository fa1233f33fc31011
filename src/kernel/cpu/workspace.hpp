// A thread's buffers: on the stack where they are few and small.
#pragma once

#include <memory>

#include "lockstep/device/cpu.hpp"

namespace lockstep::detail {

class Workspace {
 public:
  // NOLINTNEXTLINE(*-member-init): buffers start uninitialised.
  Workspace(int buffers, std::int64_t elements) {
    // An odd number of lines keeps buffers out of each other's cache sets.
    const std::int64_t lines = (elements * 8 + 63) / 64 | 1;
    Line* first = local_;
    if (buffers * lines > std::ssize(local_)) {
      heap_ = Cpu::allocate(static_cast<std::size_t>(buffers * lines) * sizeof(Line));
      first = static_cast<Line*>(heap_.get());
    }
    scratch_ = {first->bytes, lines * 64};
  }

  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace() = default;

  /// The buffers from this one on.
  Scratch from(int buffer) const {
    return {static_cast<std::byte*>(scratch_[buffer]), scratch_.stride};
  }

  void* operator[](int buffer) const { return scratch_[buffer]; }

 private:
  struct alignas(64) Line {
    std::byte bytes[64];
  };

  Line local_[256];
  std::shared_ptr<void> heap_;
  Scratch scratch_;
};

}  // namespace lockstep::detail

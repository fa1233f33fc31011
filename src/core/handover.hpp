#pragma once

extern "C" __attribute__((weak)) void __tsan_release(void* address);
extern "C" __attribute__((weak)) void __tsan_acquire(void* address);

namespace lockstep::detail {

/// What a thread did before `release` happens before what any does after `acquire`. OpenMP or an
/// atomic sees to that, but ThreadSanitizer, in a program that has it, sees into neither OpenMP nor
/// this library, and must be told.
struct Handover {
  void release() {
    if (__tsan_release != nullptr) {
      __tsan_release(this);
    }
  }

  void acquire() {
    if (__tsan_acquire != nullptr) {
      __tsan_acquire(this);
    }
  }
};

}  // namespace lockstep::detail

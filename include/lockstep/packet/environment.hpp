// The floating-point environment that results are defined in.
#pragma once

#include <cstdint>

#if !defined(__x86_64__) && !defined(__aarch64__)
#include <cfenv>
#endif

namespace lockstep::detail {

/// While it lives, this thread rounds to nearest, keeps subnormals and traps nothing.
class DefaultEnvironment {
 public:
  DefaultEnvironment() : saved_(read()) {
    if (differs()) {
      write(standard);
    }
  }

  ~DefaultEnvironment() {
    if (differs()) {
      write(saved_);
    }
  }

  DefaultEnvironment(const DefaultEnvironment&) = delete;
  DefaultEnvironment& operator=(const DefaultEnvironment&) = delete;

 private:
#if defined(__x86_64__)
  using State = std::uint32_t;
  static constexpr State standard = 0x1f80;
  static constexpr State status_flags = 0x3f;
  static State read() {
    State state = 0;
    asm volatile("stmxcsr %0" : "=m"(state));
    return state;
  }
  static void write(State state) { asm volatile("ldmxcsr %0" : : "m"(state) : "memory"); }
#elif defined(__aarch64__)
  using State = std::uint64_t;
  static constexpr State standard = 0;
  static constexpr State status_flags = 0;
  static State read() {
    State state = 0;
    asm volatile("mrs %0, fpcr" : "=r"(state));
    return state;
  }
  static void write(State state) { asm volatile("msr fpcr, %0" : : "r"(state) : "memory"); }
#else
  using State = int;
  static constexpr State standard = FE_TONEAREST;
  static constexpr State status_flags = 0;
  static State read() { return std::fegetround(); }
  static void write(State state) { std::fesetround(state); }
#endif

  bool differs() const { return (saved_ & ~status_flags) != standard; }

  State saved_;
};

}  // namespace lockstep::detail

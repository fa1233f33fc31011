// The device that a benchmark's source is compiled for, and how its work is timed.
#pragma once

#include <cstdlib>
#include <stdexcept>

#if defined(__HIP_PLATFORM_NVIDIA__) || defined(__HIP__)
#include "lockstep/hip.hpp"
using Device = lockstep::Hip;
#elif defined(__CUDACC__)
#include "lockstep/cuda.hpp"
using Device = lockstep::Cuda;
#else
#include "lockstep/tensor.hpp"
using Device = lockstep::Cpu;
#endif
#include "timing.hpp"

namespace bench {

namespace ls = lockstep;

template <class T, int Rank>
using Tensor = ls::Tensor<T, Rank, Device>;

constexpr std::int64_t sized(std::int64_t for_cpu, std::int64_t for_gpu) {
  return Device::is_host ? for_cpu : for_gpu;
}

#if defined(LOCKSTEP_RUNTIME)
inline Device the_device() { return {}; }

inline void require(LOCKSTEP_RUNTIME(Error_t) status) {
  if (status != LOCKSTEP_RUNTIME(Success)) {
    throw std::runtime_error(LOCKSTEP_RUNTIME(GetErrorString)(status));
  }
}

inline void copy_bytes(void* target, const void* source, std::size_t bytes) {
  require(
      LOCKSTEP_RUNTIME(MemcpyAsync)(target, source, bytes, LOCKSTEP_RUNTIME(MemcpyDeviceToDevice)));
}

/// For each run of a queue. One run goes before the clock starts, so that launches overlap with the
/// work before them, as they do in a real program.
template <class Run>
double device_seconds(const Run& run) {
  constexpr int repeats = 10;
  LOCKSTEP_RUNTIME(Event_t) marks[2];
  for (auto& mark : marks) {
    require(LOCKSTEP_RUNTIME(EventCreate)(&mark));
    for (int repeat = 0; repeat < (&mark == marks ? 1 : repeats); ++repeat) {
      run();
    }
    require(LOCKSTEP_RUNTIME(EventRecord)(mark));
  }
  require(LOCKSTEP_RUNTIME(EventSynchronize)(marks[1]));
  float milliseconds = 0;
  require(LOCKSTEP_RUNTIME(EventElapsedTime)(&milliseconds, marks[0], marks[1]));
  for (auto& mark : marks) {
    require(LOCKSTEP_RUNTIME(EventDestroy)(mark));
  }
  return milliseconds / 1e3 / repeats;
}
#else
/// One thread, unless LOCKSTEP_THREADS is set.
inline Device the_device() {
  return std::getenv("LOCKSTEP_THREADS") != nullptr ? Device() : Device(1);
}

inline void copy_bytes(void* target, const void* source, std::size_t bytes) {
  std::memcpy(target, source, bytes);
}

template <class Run>
double device_seconds(const Run& run) {
  return host_seconds(run);
}
#endif

/// The best time of work on the default stream, in three tries and as many more as fit the budget.
template <class Run>
double best_seconds(const Run& run, double budget_seconds) {
  return least_of([&] { return device_seconds(run); }, budget_seconds);
}

}  // namespace bench

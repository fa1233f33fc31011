// An example runs on the GPU when nvcc compiles it, and otherwise on the CPU.
#pragma once

#include <cstdlib>
#include <iostream>

#if defined(__CUDACC__)
#include <lockstep/cuda.hpp>
using Device = lockstep::Cuda;
#else
#include <lockstep/tensor.hpp>
using Device = lockstep::Cpu;
#endif

/// Prints the device's name. Without one, exits with the code that marks a test as skipped.
inline void announce_device() {
  try {
    std::cout << Device().name() << '\n';
  } catch (const lockstep::DeviceError& error) {
    std::cerr << error.what() << '\n';
    std::exit(77);
  }
}

// A small program that is built in many ways. Each must give data/build_checksums.txt.
#pragma once

#include <string>

#include "lockstep/tensor.hpp"

struct Program {
  using Samples = lockstep::Tensor<float, 1>;

  Samples (*samples)();
  std::string (*checksums)(const Samples&);
};

/// Weak, for the builds that load it from shared libraries instead.
extern "C" __attribute__((weak, visibility("default"))) void get_program(Program* program);

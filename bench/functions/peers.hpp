// The libraries that the CPU benchmark compares with.
#pragma once

#include "catalog/shared_library.hpp"

namespace lockstep::tools {

struct Peer {
  std::string name;
  ForeignKernel kernel;
};

/// Those that are installed and have the function. Kernels take multiples of 16 elements.
std::vector<Peer> peers_for(const Function& function);

ForeignKernel boost_kernel(const Function& function);

}  // namespace lockstep::tools

#include "catalog/cuda/gpu.hpp"
#include "catalog/tensor_calls.hpp"
#include "lockstep/cuda.hpp"

namespace lockstep::tools {

Route cuda_tensor_route() { return route_through_tensors<Cuda>(); }

}  // namespace lockstep::tools

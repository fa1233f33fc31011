// What the GPU benchmark times besides the tensor route. Orders are passed as one number.
#pragma once

#include "catalog/route.hpp"

namespace lockstep::tools {

/// CUDA's own functions in a hand-written kernel. Counts are multiples of 4096.
Route vendor_route();

/// Lockstep's jn and yn on a tensor, at the typical order.
Route fixed_order_route();

}  // namespace lockstep::tools

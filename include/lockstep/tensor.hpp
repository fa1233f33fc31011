// Tensors, views and fused expressions on the CPU. cuda.hpp adds a device.
#pragma once

#include "lockstep/core/error.hpp"
#include "lockstep/expr/elementwise.hpp"
#include "lockstep/expr/rearrange.hpp"
#include "lockstep/expr/remap.hpp"
#include "lockstep/interop/npy.hpp"
#include "lockstep/tensor/checksum.hpp"
#include "lockstep/tensor/factories.hpp"
#include "lockstep/tensor/print.hpp"
#include "lockstep/tensor/tensor.hpp"
#include "lockstep/tensor/transfer.hpp"

// Tensors on a SYCL 2020 device, and the math functions on sycl::vec. Compile with -fsycl.
#pragma once

#if !defined(SYCL_LANGUAGE_VERSION)
#error "lockstep/sycl.hpp holds kernels: compile this file with a SYCL compiler, as icpx -fsycl"
#endif

#include "lockstep/device/sycl.hpp"
#include "lockstep/tensor.hpp"

// A kernel such as a user would write, which calls `body(index)` for each index below a count.
#pragma once

#include "support/device.hpp"

#if defined(LOCKSTEP_TEST_SYCL)
template <class Body>
void for_each_index(std::int64_t count, Body body) {
  Device().queue().parallel_for(static_cast<std::size_t>(count), [=](sycl::id<1> index) {
    body(static_cast<std::int64_t>(index[0]));
  });
}
#else
template <class Body>
__global__ void call_at_index(std::int64_t count, Body body) {
  const std::int64_t index = std::int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (index < count) {
    body(index);
  }
}

template <class Body>
void for_each_index(std::int64_t count, Body body) {
  constexpr unsigned threads = 256;
  const auto blocks = static_cast<unsigned>(count / threads + 1);
  call_at_index<<<blocks, threads>>>(count, body);
}
#endif

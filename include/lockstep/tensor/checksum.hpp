// A fingerprint of an array's bits, for comparing results between machines.
#pragma once

#include "lockstep/tensor/transfer.hpp"

namespace lockstep {
namespace detail {

std::uint64_t checksum_of(const void* data, std::int64_t count, int element_size);

}  // namespace detail

/// Depends on the elements' bits and their row-major order alone.
template <detail::Array A>
std::uint64_t checksum(const A& array) {
  if constexpr (detail::DeviceOf<A>::is_host) {
    std::uint64_t sum = 0;
    detail::with_dense(array, [&](const auto* values) {
      sum = detail::checksum_of(values, array.size(), sizeof(*values));
    });
    return sum;
  } else {
    return checksum(copy_to(array, Cpu()));
  }
}

}  // namespace lockstep

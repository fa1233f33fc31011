// A fingerprint of an array's bits, for comparing results between machines.
#pragma once

#include "lockstep/tensor/transfer.hpp"

namespace lockstep {
namespace detail {

std::uint64_t checksum_of(const void* data, std::int64_t count, int element_size);

}  // namespace detail

template <detail::Array A>
std::uint64_t checksum(const A& array) {
  const auto copy = copy_to(array, Cpu());
  return detail::checksum_of(copy.data(), copy.size(), sizeof(detail::ElementOf<A>));
}

}  // namespace lockstep

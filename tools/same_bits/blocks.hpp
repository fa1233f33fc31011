// Results are compared through one checksum for each block, so that they stay on the device.
#pragma once

#include <cstdint>

#include "lockstep/core/config.hpp"

namespace lockstep::tools {

/// A block's checksum is the sum of these over its 32-bit words.
LOCKSTEP_INLINE std::uint64_t checksum_term(std::uint32_t word, std::uint32_t position) {
  const std::uint32_t scrambled = position * 0x9e3779b1U;
  return std::uint64_t{word ^ scrambled} * ((scrambled ^ (scrambled >> 15)) | 1);
}

// These take device memory, and run on the default stream.
void launch_checksums(const void* words, unsigned blocks, unsigned words_per_block, void* sums);

/// Writes first, first + 1, ... The count is a multiple of 256.
void launch_iota(void* words, unsigned count, std::uint32_t first);

}  // namespace lockstep::tools

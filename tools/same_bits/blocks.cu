#include "catalog/cuda/gpu.hpp"
#include "same_bits/blocks.hpp"

namespace lockstep::tools {
namespace {

constexpr unsigned threads = 256;

__global__ void checksums(const std::uint32_t* words, unsigned words_per_block,
                          unsigned long long* sums) {
  words += std::size_t{blockIdx.x} * words_per_block;
  unsigned long long sum = 0;
  for (unsigned position = threadIdx.x; position < words_per_block; position += threads) {
    sum += checksum_term(words[position], position);
  }
  atomicAdd(&sums[blockIdx.x], sum);
}

__global__ void iota(std::uint32_t* words, std::uint32_t first) {
  const unsigned index = blockIdx.x * threads + threadIdx.x;
  words[index] = first + index;
}

}  // namespace

void launch_checksums(const void* words, unsigned blocks, unsigned words_per_block, void* sums) {
  require(cudaMemsetAsync(sums, 0, blocks * sizeof(unsigned long long)));
  checksums<<<blocks, threads>>>(static_cast<const std::uint32_t*>(words), words_per_block,
                                 static_cast<unsigned long long*>(sums));
  require(cudaGetLastError());
}

void launch_iota(void* words, unsigned count, std::uint32_t first) {
  iota<<<count / threads, threads>>>(static_cast<std::uint32_t*>(words), first);
  require(cudaGetLastError());
}

}  // namespace lockstep::tools

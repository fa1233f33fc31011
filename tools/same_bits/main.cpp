// Compares the GPU's bits with the CPU's: on all 2^32 inputs of each one-argument float function,
// and on 10^8 samples of the others. Usage: lockstep_same_bits [function or family ...]
#include <malloc.h>

#include <chrono>
#include <cstring>
#include <iostream>
#include <numeric>

#include "catalog/cuda/gpu.hpp"
#include "catalog/inputs.hpp"
#include "lockstep/packet/dispatch.hpp"
#include "same_bits/blocks.hpp"

namespace lockstep::tools {
namespace {

constexpr std::uint32_t block_size = 1 << 15;
constexpr std::uint32_t batch_blocks = 1 << 10;
constexpr std::uint32_t batch_size = block_size * batch_blocks;
constexpr std::int64_t sample_count = 100'000'000;

bool takes_every_float(const Function& function) {
  return function.format.is_float() && function.signature == Signature::Unary;
}

std::uint32_t words_per_block(const Function& function) {
  return function.format.is_float() ? block_size : 2 * block_size;
}

struct Iota {
  template <class Isa>
  static LOCKSTEP_INLINE void run(std::uint32_t* words, std::uint32_t first) {
    std::iota(words, words + block_size, first);
  }
};

struct Checksum {
  template <class Isa>
  static LOCKSTEP_INLINE std::uint64_t run(const std::uint32_t* words, std::uint32_t count) {
    std::uint64_t sum = 0;
    for (std::size_t position = 0; position < count; ++position) {
      sum += checksum_term(words[position], static_cast<std::uint32_t>(position));
    }
    return sum;
  }
};

/// The inputs of a sampled block. The first block starts with the special values.
std::vector<Arguments> samples(const Function& function, std::uint32_t block) {
  const std::vector<Arguments> inputs = wide_inputs(function, block_size, block);
  const auto start = block == 0 ? inputs.begin() : inputs.end() - block_size;
  return {start, start + block_size};
}

class Comparison {
 public:
  /// Prints one line, and returns whether every result matched.
  bool run(const Function& function) {
    const auto start = std::chrono::steady_clock::now();
    const std::int64_t wanted = takes_every_float(function) ? std::int64_t{1} << 32 : sample_count;
    std::int64_t compared = 0;
    for (std::uint32_t block = 0; compared < wanted; block += batch_blocks) {
      if (!batch_matches(function, block)) {
        return false;
      }
      compared += batch_size;
    }
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    std::cout << "same " << function.label() << ": " << compared << " inputs, " << elapsed.count()
              << " s" << '\n';
    return true;
  }

 private:
  /// A block's checksum on the CPU. Sampled inputs also go to their place on the device.
  std::uint64_t on_cpu(const Function& function, std::uint32_t block) {
    thread_local std::vector<std::uint32_t> words(2 * block_size);
    if (takes_every_float(function)) {
      detail::dispatch<Iota>(words.data(), block * block_size);
      function.kernel(block_size, words.data(), words.data(), nullptr);
    } else {
      const Columns columns(function, samples(function, block));
      function.kernel(block_size, words.data(), columns.first.data(), columns.second.data());
      first_.write(block % batch_blocks * columns.first.size(), columns.first);
      second_.write(block % batch_blocks * columns.second.size(), columns.second);
    }
    return detail::dispatch<Checksum>(words.data(), words_per_block(function));
  }

  std::vector<std::uint64_t> on_gpu(const Function& function, const Route& route) {
    // So that a kernel that writes nothing cannot pass on an earlier one's results.
    require(cudaMemsetAsync(results_.data(), 0xa5, batch_size * function.width()));
    route[function](batch_size, results_.data(), first_.data(), second_.data());
    launch_checksums(results_.data(), batch_blocks, words_per_block(function), sums_.data());
    std::vector<std::uint64_t> sums(batch_blocks);
    const std::size_t bytes = std::span(sums).size_bytes();
    std::memcpy(sums.data(), sums_.read(0, bytes).data(), bytes);
    return sums;
  }

  bool batch_matches(const Function& function, std::uint32_t first_block) {
    if (takes_every_float(function)) {
      launch_iota(first_.data(), batch_size, first_block * block_size);
    }
    std::vector<std::uint64_t> expected(batch_blocks);
#pragma omp parallel for schedule(dynamic)
    for (std::uint32_t index = 0; index < batch_blocks; ++index) {
      expected[index] = on_cpu(function, first_block + index);
    }
    for (const auto& [name, route] : routes_) {
      const std::vector<std::uint64_t> actual = on_gpu(function, route);
      const auto differing = std::ranges::mismatch(expected, actual).in1;
      if (differing != expected.end()) {
        std::cout << "DIFFERENT " << function.label() << " " << name << ": ";
        explain(function, first_block + static_cast<std::uint32_t>(differing - expected.begin()));
        return false;
      }
    }
    return true;
  }

  void explain(const Function& function, std::uint32_t block) const {
    std::vector<Arguments> inputs = samples(function, block);
    for (std::uint32_t index = 0; index < block_size && takes_every_float(function); ++index) {
      inputs[index] = {function.format.from_bits(block * block_size + index)};
    }
    const std::size_t bytes = block_size * function.width();
    const std::vector<double> cpu = function(inputs);
    const std::vector<double> gpu =
        widen(function, results_.read(block % batch_blocks * bytes, bytes));
    for (std::size_t index = 0; index < block_size; ++index) {
      if (!identical(cpu[index], gpu[index])) {
        std::cout << function.describe(inputs[index]) << " is " << hex(cpu[index])
                  << " on the CPU and " << hex(gpu[index]) << " on the GPU" << '\n';
        return;
      }
    }
    std::cout << "the bits of a NaN, in the block that starts at " << function.describe(inputs[0])
              << '\n';
  }

  std::map<std::string_view, Route> routes_ = {{"in a kernel", cuda_kernel_route()},
                                               {"on tensors", cuda_tensor_route()}};
  DeviceBuffer first_{batch_size * sizeof(double)};
  DeviceBuffer second_{batch_size * sizeof(double)};
  DeviceBuffer results_{batch_size * sizeof(double)};
  DeviceBuffer sums_{batch_blocks * sizeof(std::uint64_t)};
};

}  // namespace
}  // namespace lockstep::tools

int main(int count, char** words) try {
  using namespace lockstep;
  // Keeps freed blocks, whose page faults would otherwise take as long as the comparison.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
  const auto chosen = tools::functions_named({words + 1, words + count});
  const std::string gpu = tools::gpu_name();
  std::cout << std::unitbuf;
  std::cout << gpu << " against " << name_of(detail::active_isa()) << '\n';
  tools::Comparison comparison;
  const auto different = std::ranges::count_if(
      chosen, [&](const tools::Function* function) { return !comparison.run(*function); });
  std::cout << chosen.size() << " compared, " << different << " different\n";
  return different == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "lockstep_same_bits: " << error.what() << '\n';
  return 2;
}

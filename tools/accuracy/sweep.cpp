// Every float. The double version, whose own error is under 2^-27 float ULP, finds the worst input
// in each chunk of 2^20; Arb then measures those 4096, and must agree.
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <numeric>

#include "accuracy/checks.hpp"
#include "accuracy/oracle.hpp"
#include "lockstep/packet/dispatch.hpp"
#include "lockstep/packet/operations.hpp"

namespace lockstep::tools {
namespace {

constexpr std::int64_t float_count = std::int64_t{1} << 32;
constexpr std::uint32_t chunk_size = 1 << 20;
constexpr std::uint32_t chunk_count = float_count / chunk_size;
constexpr std::uint32_t block_size = 1024;

/// Small enough to stay in the first-level cache.
struct alignas(64) Block {
  std::array<float, block_size> inputs;
  std::array<float, block_size> results;
  std::array<double, block_size> references;
  std::array<double, block_size> errors;
};

template <class Isa>
using Doubles = Packet<double, Isa::template lanes<sizeof(float)>, Isa>;

struct FillInputs {
  template <class Isa, class P = Doubles<Isa>>
  static LOCKSTEP_INLINE void run(Block* block, std::uint32_t first_bits) {
    std::uint32_t first_lanes[P::size];
    std::iota(first_lanes, first_lanes + P::size, first_bits);
    auto bits = P::template Of<std::uint32_t>::load(first_lanes);
    for (std::size_t at = 0; at < block_size; at += P::size, bits += P::size) {
      bits.template as<float>().store(&block->inputs[at]);
      detail::convert<double>(bits.template as<float>()).store(&block->references[at]);
    }
  }
};

/// The rules of Reference::error_of, on packets. Returns whether any error is above `record`.
struct FindErrors {
  template <class Isa, class P = Doubles<Isa>>
  static LOCKSTEP_INLINE bool run(Block* block, double record) {
    P largest = 0;
    for (std::size_t at = 0; at < block_size; at += P::size) {
      const P result = detail::convert<double>(P::template Of<float>::load(&block->results[at]));
      const P reference = P::load(&block->references[at]);
      const P magnitude = abs(reference);
      // The exact value may lie just below a reference that is a power of two.
      const P lower = at_least(magnitude * (1 - 0x1p-50), P(0x1p-126));
      const auto exponent = to_bits(lower) & to_bits(P(inf));
      const P per_ulp = detail::from_bits<P>(to_bits(P(0x1p23)) + to_bits(P(1)) - exponent);
      const P nearest = detail::convert<double>(detail::convert<float>(reference));
      const auto measurable = (magnitude > 0) & (abs(nearest) < inf) & (abs(result) < inf) &
                              (sign_bits(result) == sign_bits(reference));
      const auto matches = to_bits(result) == to_bits(nearest);
      const P error =
          where(measurable, abs(result - reference) * per_ulp, where(matches, P(0), P(inf)));
      error.store(&block->errors[at]);
      largest = at_least(largest, error);
    }
    return any(largest > record);
  }
};

struct Chunk {
  Measurement worst = {.arguments = {}, .error = -1};
  std::int64_t checked = 0;
};

Chunk sweep_chunk(const Function& function, const Function& reference, std::uint32_t first_bits) {
  Chunk chunk;
  Block block;
  for (std::uint32_t offset = 0; offset < chunk_size; offset += block_size) {
    detail::dispatch<FillInputs>(&block, first_bits + offset);
    function.kernel(block_size, block.results.data(), block.inputs.data(), nullptr);
    reference.kernel(block_size, block.references.data(), block.references.data(), nullptr);
    if (detail::dispatch<FindErrors>(&block, chunk.worst.error)) {
      const auto at =
          static_cast<std::size_t>(std::ranges::max_element(block.errors) - block.errors.begin());
      chunk.worst = {{block.inputs[at]}, block.results[at], block.references[at], block.errors[at]};
    }
    chunk.checked += block_size;
  }
  return chunk;
}

/// Whether two doubles are as good as equal for measuring a float.
bool agree_in_float(double a, double b) {
  const Format& format = format_of<float>;
  const double rounded = format.round(a);
  return std::isfinite(rounded) ? std::abs(a - b) <= 1e-6 * format.ulp(a)
                                : identical(rounded, format.round(b));
}

void show_progress(const Function& function, std::uint32_t chunks_done) {
  if (chunks_done % 32 == 0 && isatty(STDERR_FILENO) != 0) {
    std::fprintf(stderr, "%s: %u%%\r", std::string(function.name).c_str(),
                 100 * chunks_done / chunk_count);
  }
}

}  // namespace

Report check_every_float(const Function& function) {
  const Function& reference = *find_function(function.name, format_of<double>);
  std::vector<Chunk> chunks(chunk_count);
  std::atomic<std::uint32_t> done = 0;
#pragma omp parallel for schedule(dynamic)
  for (std::uint32_t index = 0; index < chunk_count; ++index) {
    chunks[index] = sweep_chunk(function, reference, index * chunk_size);
    show_progress(function, ++done);
  }

  Report report(function, "all");
  std::vector<Arguments> inputs(chunk_count);
  std::ranges::transform(chunks, inputs.begin(),
                         [](const Chunk& chunk) { return chunk.worst.arguments; });
  const std::vector<Measurement> confirmed =
      measure(function, inputs, agreed_results(function, inputs, report), report);
  for (std::size_t index = 0; index < chunk_count; ++index) {
    report.add(confirmed[index], chunks[index].checked);
    const Measurement& estimate = chunks[index].worst;
    if (!agree_in_float(estimate.expected, confirmed[index].expected)) {
      report.fail(inputs[index], "in double is " + hex(estimate.expected) + ", which Arb disputes");
    }
  }
  if (report.count() != float_count) {
    report.fail({}, "was checked on " + std::to_string(report.count()) + " inputs, not 2^32");
  }
  return report;
}

}  // namespace lockstep::tools

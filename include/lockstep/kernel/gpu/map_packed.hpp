// Elementwise assignment where every array is packed: the streaming case.
#pragma once

#include "lockstep/kernel/gpu/packed.hpp"

namespace lockstep::detail::gpu {

/// A rank of 1 is for operands that are all contiguous, and spares their address arithmetic.
template <class Formula, int Rank>
struct PackedMap {
  static constexpr int threads = 128;
  static constexpr int width = pack_width<Formula>;
  static constexpr int chunks = width >= 8 || math_weight<Formula> > 2 ? 1 : 2;
  /// While threads compute, too few loads are in flight to keep memory busy. The longest formulas
  /// have time to spare.
  static constexpr bool prefetches = math_weight<Formula> > 0 && math_weight<Formula> <= 4;
  static constexpr int ahead = prefetches ? (2 << 20) / widest_element<Formula> : 0;
  using Shared = NothingShared;
  using Result = Stored<typename Formula::Value>;

  static bool suits(const Plan& plan) {
    return has_packed_sources(plan, width, Rank) && (Rank > 1 || has_contiguous_sources(plan)) &&
           plan.targets[0].address.slopes[0] == 1 && is_packed(plan.targets[0], plan.loops, width);
  }

  /// A row is a whole number of packs.
  PackedMap(const Formula& the_formula, const Plan& plan)
      : formula(the_formula),
        sources(kernel_accesses<PackedAccess<Rank>, Formula::operands>(plan.sources)),
        target(plan.targets[0]),
        decode(plan.loops.extents),
        last(static_cast<std::uint32_t>(plan.loops.size() - width)) {
    const std::int64_t end = plan.loops.size() - ahead - threads * chunks * width;
    for (int at = 0; prefetches && end > 0 && at < Formula::operands; ++at) {
      if (is_contiguous(plan.sources.data()[at], plan.loops)) {
        sources[at].prefetch_end = static_cast<std::uint32_t>(end);
      }
    }
  }

  std::int64_t groups() const { return divide_up(last + width, threads * chunks * width); }

  template <class Group>
  LOCKSTEP_DEVICE_INLINE void operator()(const Group& group, Shared& /*shared*/) const {
    const std::uint32_t first = (group.index() * (threads * chunks) + group.thread()) * width;
    const auto start_of = [](std::uint32_t base, int chunk) {
      return base + static_cast<std::uint32_t>(chunk) * (threads * width);
    };
    if (first > last) {
      return;
    }
    PackedOperands<Rank, width, chunks, ahead> operands{sources.at, {}, first};
    LOCKSTEP_UNROLL
    for (int chunk = 0; chunk < chunks; ++chunk) {
      // A chunk past the end reads the first one again, so that no load needs a branch.
      operands.chunks[chunk] =
          decode(start_of(first, chunk) > last ? first : start_of(first, chunk));
    }
    const auto results = to_stored(evaluate<true>(formula, operands));
    LOCKSTEP_UNROLL
    for (int chunk = 0; chunk < chunks; ++chunk) {
      Pack<Result, width> pack;
      Packet<Result, width>::load(results.at + chunk * width).store(pack.lanes);
      if (start_of(first, chunk) <= last) {
        *reinterpret_cast<Pack<Result, width>*>(
            target.template element<Result>(operands.chunks[chunk])) = pack;
      }
    }
  }

  Formula formula;
  Row<PackedAccess<Rank>, Formula::operands> sources;
  PackedAccess<Rank> target;
  Decoder<std::uint32_t, Rank> decode;
  std::uint32_t last;
};

}  // namespace lockstep::detail::gpu

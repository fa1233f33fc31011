// Operands whose rows are contiguous and aligned, or one value each: read 16 bytes at a time.
#pragma once

#include "lockstep/kernel/gpu/evaluate.hpp"
#include "lockstep/packet/pointer.hpp"
#include "lockstep/plan/plan.hpp"

namespace lockstep::detail::gpu {

/// The elements in one load of a formula's widest type.
template <class Formula>
inline constexpr int pack_width = 16 / widest_element<Formula>;

template <class T, int Width>
struct alignas(Width * sizeof(T)) Pack {
  T lanes[Width];
};

template <int Rank>
using Coordinates = Row<std::uint32_t, Rank>;

/// With one loop, every access is contiguous.
template <int Rank>
struct PackedAccess {
  PackedAccess() = default;
  explicit PackedAccess(const Access& access) : data(access.data), address(access.address) {
    if (Rank == 1 && data != nullptr) {
      data = static_cast<const std::byte*>(data) + access.address.offset * access.element_size;
    }
  }

  template <class T>
  LOCKSTEP_INLINE T* element(const Coordinates<Rank>& at) const {
    const std::uint32_t index = Rank == 1 ? at[0] : address.at(at);
    return static_cast<T*>(const_cast<void*>(data)) + static_cast<std::int32_t>(index);
  }

  const void* data = nullptr;
  Form<std::uint32_t, Rank> address;
  /// Threads that start below this position prefetch.
  std::uint32_t prefetch_end = 0;
};

/// Each thread reads `Chunks` packs, wherever the kernel says. It may also prefetch what lies
/// `Ahead` elements on, which later threads then find in the cache.
template <int Rank, int Width, int Chunks, int Ahead = 0>
struct PackedOperands {
  static constexpr int lanes = Width * Chunks;

  const PackedAccess<Rank>* sources;
  Row<Coordinates<Rank>, Chunks> chunks;
  std::uint32_t position = 0;

  template <class T>
  LOCKSTEP_DEVICE_INLINE Values<T, lanes> read(Load<T> /*leaf*/, int operand) const {
    const PackedAccess<Rank>& source = sources[operand];
    Stored<T> values[lanes];
    LOCKSTEP_UNROLL
    for (int chunk = 0; chunk < Chunks; ++chunk) {
      const Stored<T>* const first = source.template element<Stored<T>>(chunks[chunk]);
      Pack<Stored<T>, Width> pack;
      if (Rank == 1 || source.address.slopes[0] != 0) {
        pack = *reinterpret_cast<const Pack<Stored<T>, Width>*>(first);
      } else {
        Packet<Stored<T>, Width>(*first).store(pack.lanes);
      }
      if (Ahead > 0 && position < source.prefetch_end) {
        prefetch_global(first + Ahead);
      }
      Packet<Stored<T>, Width>::load(pack.lanes).store(values + chunk * Width);
    }
    return from_stored<T, lanes>(values);
  }

  LOCKSTEP_DEVICE_INLINE Values<bool, lanes> read(Present /*leaf*/, int /*operand*/) const {
    return splat<bool, lanes, Scalar>(true);
  }

  LOCKSTEP_DEVICE_INLINE Values<std::int64_t, lanes> read(Counter /*leaf*/, int operand) const {
    const Form<std::uint32_t, Rank>& address = sources[operand].address;
    std::int64_t values[lanes];
    LOCKSTEP_UNROLL
    for (int lane = 0; lane < lanes; ++lane) {
      values[lane] = address.at(chunks[lane / Width]) +
                     address.slopes[0] * static_cast<std::uint32_t>(lane % Width);
    }
    return Values<std::int64_t, lanes>::load(values);
  }
};

/// Whether an access can be read in aligned packs of this width.
bool is_packed(const Access& access, const Shape& loops, int width);

/// Whether an access of at most two loops moves through memory one element a step.
inline bool is_contiguous(const Access& access, const Shape& loops) {
  const Slots& slopes = access.address.slopes;
  return slopes[0] == 1 && (loops.rank == 1 || slopes[1] == loops.extents[0]);
}

bool has_contiguous_sources(const Plan& plan);

/// Whether every source can be read in packs, with 32-bit indices and at most this many loops.
bool has_packed_sources(const Plan& plan, int width, int most_loops);

template <class KernelAccess, int Count, class Given, class... Extra>
Row<KernelAccess, Count> kernel_accesses(const std::vector<Given>& accesses,
                                         const Extra&... extra) {
  Row<KernelAccess, Count> converted{};
  for (int at = 0; at < Count; ++at) {
    converted[at] = KernelAccess(accesses.data()[at], extra...);
  }
  return converted;
}

}  // namespace lockstep::detail::gpu

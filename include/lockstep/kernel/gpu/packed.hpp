// Operands whose rows are contiguous and aligned, or one value each: read 16 bytes at a time.
#pragma once

#include "lockstep/kernel/gpu/evaluate.hpp"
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

template <int Rank>
struct PackedAccess {
  PackedAccess() = default;
  explicit PackedAccess(const Access& access) : data(access.data), address(access.address) {}

  template <class T>
  LOCKSTEP_INLINE T* element(const Coordinates<Rank>& at) const {
    return static_cast<T*>(const_cast<void*>(data)) + static_cast<std::int32_t>(address.at(at));
  }

  const void* data = nullptr;
  Form<std::uint32_t, Rank> address;
};

/// Each thread reads `Chunks` packs, wherever the kernel says.
template <int Rank, int Width, int Chunks>
struct PackedOperands {
  static constexpr int lanes = Width * Chunks;

  const PackedAccess<Rank>* sources;
  Row<Coordinates<Rank>, Chunks> chunks;

  template <class T>
  LOCKSTEP_DEVICE_INLINE Values<T, lanes> read(Load<T> /*leaf*/, int operand) const {
    const PackedAccess<Rank>& source = sources[operand];
    Stored<T> values[lanes];
    LOCKSTEP_UNROLL
    for (int chunk = 0; chunk < Chunks; ++chunk) {
      const Stored<T>* const first = source.template element<Stored<T>>(chunks[chunk]);
      Pack<Stored<T>, Width> pack;
      if (source.address.slopes[0] != 0) {
        pack = *reinterpret_cast<const Pack<Stored<T>, Width>*>(first);
      } else {
        Packet<Stored<T>, Width>(*first).store(pack.lanes);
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

/// Whether every source can, with 32-bit indices and at most this many loops.
bool has_packed_sources(const Plan& plan, int width, int most_loops);

template <class KernelAccess, int Count, class... Extra>
Row<KernelAccess, Count> kernel_accesses(const std::vector<Access>& accesses,
                                         const Extra&... extra) {
  Row<KernelAccess, Count> converted{};
  for (int at = 0; at < Count; ++at) {
    converted[at] = KernelAccess(accesses.data()[at], extra...);
  }
  return converted;
}

}  // namespace lockstep::detail::gpu

// Orders of loops, and the memory traffic that they cause on a GPU.
#pragma once

#include "lockstep/plan/plan.hpp"

namespace lockstep::detail::gpu {

/// The bytes that memory moves at a time.
inline constexpr std::int64_t sector = 32;

/// How far a step along each slot usually moves an access. 0 for one that reads no memory.
Slots byte_strides(const Access& access);
Slots byte_strides(const Operand& operand);

/// A slot that moves nothing counts as the slowest.
inline bool is_faster(std::int64_t stride, std::int64_t other) {
  return stride != 0 && (stride < other || other == 0);
}

/// The extent rounded up to whole tiles of 2^bits, over the extent.
inline double padding(std::int64_t extent, int bits) {
  return static_cast<double>((((extent - 1) >> bits) + 1) << bits) / static_cast<double>(extent);
}

/// Some of a plan's slots, fastest first.
struct SlotOrder {
  std::array<int, max_rank> slots{};
  int count = 0;
  /// The product of their extents.
  std::int64_t size = 1;
  /// One bit for each.
  unsigned set = 0;

  void append(int slot, const Shape& loops) {
    slots.data()[count++] = slot;
    set |= 1U << slot;
    size *= loops.extents[slot];
  }

  const int* begin() const { return slots.data(); }
  const int* end() const { return slots.data() + count; }

  friend bool operator==(const SlotOrder&, const SlotOrder&) = default;
};

/// Both leave out the slots whose extent is 1.
SlotOrder in_slot_order(unsigned slots, const Shape& shape);
SlotOrder fastest_first(unsigned slots, const Shape& shape, const Slots& strides);

/// Two orders of the same slots share them out. The one with fewer elements takes its next, but the
/// second's count `favour` times over.
std::array<SlotOrder, 2> deal_slots(const SlotOrder& first, const SlotOrder& second,
                                    const Shape& shape, double favour = 1);

/// How many steps a set of elements takes along each slot: on average, and at least 1.
struct Steps : std::array<double, max_rank> {
  Steps() { fill(1); }
  double& operator[](int slot) { return data()[slot]; }
  double operator[](int slot) const { return data()[slot]; }

  /// Adds the first `count` elements of an order.
  Steps& along(const SlotOrder& order, const Slots& extents, double count);
};

/// What a set of elements touches, for each warp's worth of them.
struct Touched {
  /// Unbroken runs of sectors, and the sectors that they pass beyond one each.
  double runs;
  double further_sectors;

  double sectors() const { return runs + further_sectors; }

  double cost(const Touched& prices) const {
    return runs * prices.runs + further_sectors * prices.further_sectors;
  }
};

/// One array's way through memory.
struct Strides {
  Strides(const Shape& loops, const Slots& the_bytes)
      : bytes(the_bytes), by_speed(fastest_first(~0U, loops, the_bytes)) {}

  Touched touched(const Steps& steps) const;

  Slots bytes;
  SlotOrder by_speed;
};

}  // namespace lockstep::detail::gpu

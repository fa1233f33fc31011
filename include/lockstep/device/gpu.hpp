// What every GPU is to the tensor layer. A back end derives from this and adds
//   name(), synchronize(), operator==, allocate(bytes), upload, download and launch(kernel).
// One that may run its threads as vector lanes also adds vectorises_threads() and launch_by_rows.
// One whose groups may wait for earlier ones may add board(words): see kernel/gpu/board.hpp.
#pragma once

#include <string>

#include "lockstep/core/error.hpp"
#include "lockstep/kernel/gpu/map.hpp"
#include "lockstep/kernel/gpu/reduce.hpp"
#include "lockstep/kernel/gpu/rows.hpp"
#include "lockstep/kernel/gpu/scan.hpp"

namespace lockstep::detail {

std::string name_of_stream(const char* runtime, int device, const void* stream);

template <class Kernel>
struct KernelInMemory {
  template <class... Arguments>
  LOCKSTEP_DEVICE_INLINE void operator()(Arguments&&... arguments) const {
    (*kernel)(arguments...);
  }

  const Kernel* kernel;
};

template <class Device>
class Gpu {
 public:
  static constexpr bool is_host = false;

  static Device join(const char* operation, const Device& first, const Device& second) {
    if (!(first == second)) {
      throw DeviceError(std::string(operation) + ": operands are on " + first.name() + " and on " +
                        second.name());
    }
    return first;
  }

  template <int Rank, Indexing indexing, class Formula>
  void map(const Formula& formula, std::span<const Operand> sources, const Operand& target,
           const Shape& shape) const {
    gpu::map<Rank, indexing>(self(), formula, plan_assignment(shape, sources, target));
  }

  template <int Rank, Indexing indexing, class Formula, class T, class Op>
  void reduce(const Formula& formula, const Lines& lines, const Monoid<T, Op>& monoid,
              T* results) const {
    gpu::reduce<Rank, indexing>(self(), formula, lines, monoid, results);
  }

  template <class T>
  void fill_totals(T* totals, std::int64_t count, T total) const {
    if (count > 0) {
      self().launch(gpu::FillTotals<T>{totals, count, total});
    }
  }

  template <int Rank, Indexing indexing, class Formula, class T, class Op>
  void scan(const Formula& formula, const Lines& lines, const Monoid<T, Op>& monoid,
            T* results) const {
    gpu::scan<Rank, indexing>(self(), formula, lines, monoid, results);
  }

  /// Returns false if it cannot hold a row.
  template <Indexing indexing, class Formula, class Program>
  bool rows(const Formula& formula, const Lines& lines, const Program& program,
            typename Program::Value* results) const {
    return gpu::rows<indexing>(self(), formula, lines, program, results);
  }

 private:
  /// Calls `use` with the kernel, or with a stand-in if it is too large to be a launch's argument.
  template <std::size_t Largest, class Kernel, class Use>
  void with_argument(const Kernel& kernel, Use use) const {
    if constexpr (sizeof(Kernel) <= Largest) {
      use(kernel);
    } else {
      const auto copy = self().allocate(sizeof(Kernel));
      self().upload(copy.get(), &kernel, sizeof(Kernel));
      use(KernelInMemory<Kernel>{static_cast<const Kernel*>(copy.get())});
    }
  }

  Gpu() = default;
  friend Device;

  const Device& self() const { return static_cast<const Device&>(*this); }
};

}  // namespace lockstep::detail

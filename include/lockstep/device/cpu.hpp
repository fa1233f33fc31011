// The host as a device.
#pragma once

#include <cstring>
#include <memory>
#include <string>

#include "lockstep/kernel/cpu/common_loops.hpp"
#include "lockstep/kernel/cpu/fused.hpp"
#include "lockstep/kernel/cpu/map.hpp"
#include "lockstep/kernel/cpu/map_dense.hpp"
#include "lockstep/kernel/cpu/summing_loop.hpp"
#include "lockstep/kernel/order_free.hpp"

namespace lockstep {
namespace detail {

[[noreturn]] void throw_no_host_memory(std::size_t bytes);

}  // namespace detail

class Cpu {
 public:
  /// Uses LOCKSTEP_THREADS threads, or else one for each processor.
  Cpu() = default;
  explicit Cpu(int threads);

  int threads() const;
  /// The instruction set and the thread count.
  std::string name() const;
  void synchronize() const {}

  // The rest is for the library's own use.

  static constexpr bool is_host = true;

  static Cpu join(const char* /*operation*/, Cpu first, Cpu second) {
    return first.threads_ != 0 ? first : second;
  }

  static std::shared_ptr<void> allocate(std::size_t bytes);

  template <int Rank, detail::Indexing, class Formula>
  void map(const Formula& formula, std::span<const detail::Operand> sources,
           const detail::Operand& target, const detail::Shape& shape) const {
    detail::cpu_map(detail::make_producer(formula), sources, target, shape, threads_);
  }

  template <class Formula>
  static bool map_dense(const Formula& formula, std::span<const detail::DenseRun> sources,
                        detail::DenseRun target, std::int64_t size) {
    return detail::map_dense(detail::make_producer(formula), sources, target, size);
  }

  template <int Rank, detail::Indexing, class Formula, class T, class Op>
  void reduce(const Formula& formula, const detail::Lines& lines,
              const detail::Monoid<T, Op>& monoid, T* results) const {
    if constexpr (std::same_as<Op, detail::function::Add> && detail::widens_narrow<Formula>) {
      const auto& narrow = detail::child_at<0>(formula.arguments);
      using Narrow = typename std::remove_cvref_t<decltype(narrow)>::Value;
      cpu_sum_narrow(make_producer(narrow), lines, make_reduce_loops(monoid),
                     detail::narrow_sums_of<Narrow>(Real<T>), results, threads_);
    } else {
      detail::Producer producer = make_producer(formula);
      producer.sum = detail::summing_loop_for<Formula, Op>();
      cpu_reduce(producer, lines, make_reduce_loops(monoid), results, threads_);
    }
  }

  template <class T>
  static void fill_totals(T* totals, std::int64_t count, T total) {
    for (std::int64_t at = 0; at < count; ++at) {
      totals[at] = total;
    }
  }

  template <int Rank, detail::Indexing, class Formula, class T, class Op>
  void scan(const Formula& formula, const detail::Lines& lines, const detail::Monoid<T, Op>& monoid,
            T* results) const {
    cpu_scan(make_producer(formula), lines, make_scan_loops(monoid), results, threads_);
  }

  /// Returns false if it cannot hold a row.
  template <detail::Indexing, class Formula, class Program>
  bool rows(const Formula& formula, const detail::Lines& lines, const Program& program,
            typename Program::Value* results) const {
    return cpu_rows(make_producer(formula), lines, program, results, threads_);
  }

 private:
  int threads_ = 0;
};

}  // namespace lockstep

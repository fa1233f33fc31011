// The library's only use of threads.
#pragma once

#include <cstdint>
#include <functional>

namespace lockstep::detail {

inline constexpr int most_threads = 4096;

/// LOCKSTEP_THREADS, or else OpenMP's default. Throws if the variable is no such count.
int default_threads();

/// The most threads that a job of this size takes. With 0 threads, the default number.
int team_for(std::int64_t elements, int threads);

/// Splits the tasks 0 to `tasks` into one run for each thread, and calls work(first, end) on each
/// in the default floating-point environment. `elements` is the size of the whole job: a small one
/// stays on the calling thread. With 0 threads, the default number. Rethrows the first exception,
/// a std::bad_alloc as a MemoryError.
void parallel_for(std::int64_t tasks, std::int64_t elements, int threads,
                  const std::function<void(std::int64_t, std::int64_t)>& work);

}  // namespace lockstep::detail

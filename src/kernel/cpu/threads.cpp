#include "kernel/cpu/threads.hpp"

#include <omp.h>
#include <pthread.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <exception>
#include <new>
#include <string>

#include "core/handover.hpp"
#include "core/message.hpp"
#include "lockstep/core/error.hpp"
#include "lockstep/packet/environment.hpp"

namespace lockstep::detail {
namespace {

/// Fewer take less time than waking a thread.
constexpr std::int64_t least_elements_a_thread = 1 << 15;

int threads_from_environment() {
  const char* const variable = std::getenv("LOCKSTEP_THREADS");
  const std::string text = variable == nullptr ? "" : variable;
  if (text.empty()) {
    return omp_get_max_threads();
  }
  int threads = 0;
  const char* const end = text.data() + text.size();
  if (std::from_chars(text.data(), end, threads).ptr != end || threads < 1 ||
      threads > most_threads) {
    throw ValueError(message("LOCKSTEP_THREADS is '", text, "', which is not a whole number ",
                             "between 1 and ", most_threads));
  }
  return threads;
}

/// A child of fork would wait for ever on its parent's pool, so the pool is dissolved first.
void survive_fork() {
  [[maybe_unused]] static const int registered =
      pthread_atfork([] { omp_pause_resource_all(omp_pause_soft); }, nullptr, nullptr);
}

[[maybe_unused]] const bool ready_for_fork = (survive_fork(), true);

void run_on_team(int threads, std::int64_t tasks,
                 const std::function<void(std::int64_t, std::int64_t)>& work) {
  survive_fork();
  std::exception_ptr failure;
  Handover to_workers;
  Handover to_caller;
  to_workers.release();
#pragma omp parallel num_threads(threads)
  {
    to_workers.acquire();
    const DefaultEnvironment guard;
    const std::int64_t team = omp_get_num_threads();
    const auto start = [&](std::int64_t member) {
      return member * (tasks / team) + std::min(member, tasks % team);
    };
    try {
      work(start(omp_get_thread_num()), start(omp_get_thread_num() + 1));
    } catch (...) {
#pragma omp critical(lockstep_failure)
      failure = failure ? failure : std::current_exception();
    }
    to_caller.release();
  }
  to_caller.acquire();
  if (failure) {
    std::rethrow_exception(failure);
  }
}

}  // namespace

int default_threads() {
  static const int threads = threads_from_environment();
  return threads;
}

int team_for(std::int64_t elements, int threads) {
  return static_cast<int>(std::clamp<std::int64_t>(elements / least_elements_a_thread, 1,
                                                   threads != 0 ? threads : default_threads()));
}

void parallel_for(std::int64_t tasks, std::int64_t elements, int threads,
                  const std::function<void(std::int64_t, std::int64_t)>& work) try {
  const auto wanted = static_cast<int>(std::min<std::int64_t>(team_for(elements, threads), tasks));
  if (wanted > 1) {
    run_on_team(wanted, tasks, work);
  } else {
    const DefaultEnvironment guard;
    work(0, tasks);
  }
} catch (const std::bad_alloc&) {
  throw MemoryError("cannot allocate host memory for a kernel's buffers");
}

}  // namespace lockstep::detail

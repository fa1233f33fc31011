// The sum and the mean of an array that is spread over MPI ranks, with the bits that one machine
// gives. The whole array is each rank's elements in row-major order, one rank after another.
#pragma once

#include <mpi.h>

#include "lockstep/interop/partial_sum.hpp"
#include "lockstep/tensor.hpp"

namespace lockstep {
namespace detail {

/// Only a communicator whose error handler returns gets this far with a failure.
inline void check_mpi(int status) {
  if (status != MPI_SUCCESS) {
    char reason[MPI_MAX_ERROR_STRING] = {};
    int length = 0;
    MPI_Error_string(status, reason, &length);
    throw DeviceError(std::string("MPI: ") + reason);
  }
}

/// Where a rank's elements lie in the whole array.
struct Share {
  std::int64_t first = 0;
  std::int64_t whole_size = 0;
};

inline Share find_share(std::int64_t size, MPI_Comm communicator) {
  int started = 0;
  int finished = 0;
  MPI_Initialized(&started);
  MPI_Finalized(&finished);
  if (started == 0 || finished != 0) {
    throw DeviceError("MPI: a reduction must come between MPI_Init and MPI_Finalize");
  }
  Share share;
  check_mpi(MPI_Scan(&size, &share.first, 1, MPI_INT64_T, MPI_SUM, communicator));
  check_mpi(MPI_Allreduce(&size, &share.whole_size, 1, MPI_INT64_T, MPI_SUM, communicator));
  share.first -= size;
  return share;
}

/// An MPI_User_function. It is exactly associative, so MPI may group the ranks as it likes.
template <class T>
void join_runs(void* lower_ranks, void* higher_ranks, int* count, MPI_Datatype* type) {
  int size = 0;
  MPI_Type_size(*type, &size);
  const auto bytes = static_cast<std::size_t>(size);
  for (std::ptrdiff_t at = 0; at < *count; ++at) {
    void* const result = static_cast<char*>(higher_ranks) + at * size;
    PartialSum<T> runs[2];
    std::memcpy(static_cast<void*>(&runs[0]), static_cast<char*>(lower_ranks) + at * size, bytes);
    std::memcpy(static_cast<void*>(&runs[1]), result, bytes);
    runs[0].append(runs[1]);
    std::memcpy(result, &runs[0], bytes);
  }
}

template <class T, class A>
T sum_over_ranks(const A& local, Share share, MPI_Comm communicator) {
  const auto elements = cast<T>(reshape(local, -1));
  PartialSum<T> run{share.first, share.first};
  for (std::int64_t done = 0; done < local.size(); done = run.end - run.first) {
    const std::int64_t size = subtree_size(run.end, share.first + local.size());
    run.append(size, item(lockstep::sum(elements(range(done, done + size)))));
  }
  MPI_Datatype type{};
  MPI_Op join{};
  check_mpi(
      MPI_Type_contiguous(static_cast<int>(run.bytes_used(share.whole_size)), MPI_BYTE, &type));
  check_mpi(MPI_Type_commit(&type));
  check_mpi(MPI_Op_create(join_runs<T>, /*commute=*/0, &join));
  const int status = MPI_Allreduce(MPI_IN_PLACE, &run, 1, type, join, communicator);
  MPI_Op_free(&join);
  MPI_Type_free(&type);
  check_mpi(status);
  return run.total();
}

}  // namespace detail

namespace mpi {

/// Collective: every rank calls it, with the same element type, and gets the same number. A rank
/// may have any count of elements, or none, on any device.
template <detail::Array A>
auto sum(const A& local, MPI_Comm communicator = MPI_COMM_WORLD) {
  using Result = detail::Accumulated<detail::ElementOf<A>>;
  const detail::Share share = detail::find_share(local.size(), communicator);
  const auto total = detail::sum_over_ranks<detail::Computable<Result>>(local, share, communicator);
  return item(cast<Result>(view(&total, 1)));
}

template <detail::Array A>
auto mean(const A& local, MPI_Comm communicator = MPI_COMM_WORLD) {
  using Result = detail::MeanOf<A>;
  const detail::Share share = detail::find_share(local.size(), communicator);
  const auto total = detail::sum_over_ranks<detail::Computable<Result>>(local, share, communicator);
  return item(cast<Result>(view(&total, 1) / share.whole_size));
}

}  // namespace mpi
}  // namespace lockstep

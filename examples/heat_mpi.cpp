// Heat spreading through a plate with cold edges, split by rows over MPI ranks. The output is the
// same, bit for bit, for any number of ranks:  mpirun -n 3 ./heat_mpi
#include <iostream>
#include <lockstep/mpi.hpp>
#include <vector>

namespace ls = lockstep;

namespace {

constexpr int rows = 101;
constexpr int columns = 67;

int first_row(int rank, int ranks) { return rows * rank / ranks; }

/// The plate's first and last rows are copies of the neighbours' nearest rows.
void exchange_halos(ls::Tensor<double, 2>& plate, int rank, int ranks) {
  const int above = rank > 0 ? rank - 1 : MPI_PROC_NULL;
  const int below = rank + 1 < ranks ? rank + 1 : MPI_PROC_NULL;
  const auto shift = [&](int sent_row, int to, int received_row, int from) {
    MPI_Sendrecv(&plate(sent_row, 1), columns, MPI_DOUBLE, to, 0, &plate(received_row, 1), columns,
                 MPI_DOUBLE, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  };
  shift(1, above, -1, below);
  shift(-2, below, 0, above);
}

/// The whole plate, on rank 0.
ls::Tensor<double, 2> gather(const ls::Tensor<double, 2>& part, int ranks) {
  std::vector<int> starts;
  std::vector<int> sizes;
  for (int rank = 0; rank < ranks; ++rank) {
    starts.push_back(first_row(rank, ranks) * columns);
    sizes.push_back(first_row(rank + 1, ranks) * columns - starts.back());
  }
  auto whole = ls::empty<double>({rows, columns});
  MPI_Gatherv(part.data(), static_cast<int>(part.size()), MPI_DOUBLE, whole.data(), sizes.data(),
              starts.data(), MPI_DOUBLE, 0, MPI_COMM_WORLD);
  return whole;
}

bool simulate(int rank, int ranks) {
  const auto y = ls::arange<double>(first_row(rank, ranks), first_row(rank + 1, ranks));
  const auto x = ls::arange<double>(columns);
  const auto distance = ls::hypot(y(ls::whole, ls::newaxis) - 45, x - 30);
  ls::Tensor<double, 2> plate = ls::pad(ls::exp(-ls::square(distance / 12)), 1);

  const auto middle = ls::range(1, -1);
  const auto before = ls::range(0, -2);
  const auto after = ls::range(2, ls::none);
  auto inside = plate(middle, middle);
  for (int step = 0; step < 200; ++step) {
    exchange_halos(plate, rank, ranks);
    inside += 0.2 * (plate(before, middle) + plate(after, middle) + plate(middle, before) +
                     plate(middle, after) - 4 * inside);
  }

  const double mean = ls::mpi::mean(inside);
  const auto whole = gather(inside, ranks);
  if (rank == 0) {
    std::cout << "mean " << std::hexfloat << mean << " checksum " << std::hex << ls::checksum(whole)
              << '\n';
  }
  return rank != 0 || mean == ls::item(ls::mean(whole));
}

}  // namespace

int main(int argc, char** argv) {
  int threading = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const bool agrees = ranks <= rows && simulate(rank, ranks);
  MPI_Finalize();
  return agrees ? 0 : 1;
}

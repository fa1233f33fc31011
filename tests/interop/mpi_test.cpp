// Every rank builds the same whole array, reduces its own part with the others, and compares.
#include "lockstep/mpi.hpp"

#include <algorithm>
#include <bit>
#include <cfenv>
#include <random>

#include "support/errors.hpp"

namespace {

namespace ls = lockstep;

int bytes_reduced = 0;

/// This rank's part of a split that all ranks draw alike. Small sizes leave some ranks empty.
auto draw_part(std::int64_t size, std::mt19937_64& random) {
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  std::vector<std::int64_t> cuts{0, size};
  for (int cut = 1; cut < ranks; ++cut) {
    cuts.push_back(std::uniform_int_distribution<std::int64_t>(0, size)(random));
  }
  std::ranges::sort(cuts);
  return ls::range(cuts.begin()[rank], cuts.begin()[rank + 1]);
}

template <class T>
auto bits(T value) {
  return std::bit_cast<ls::detail::UnsignedOfSize<sizeof(T)>>(value);
}

template <class T>
void expect_as_on_one_machine(std::vector<T> values, std::mt19937_64& random) {
  const auto whole = ls::view(values);
  const auto part = whole(draw_part(whole.size(), random));
  EXPECT_EQ(bits(ls::mpi::sum(part)), bits(ls::item(ls::sum(whole)))) << whole.size();
  EXPECT_EQ(bits(ls::mpi::mean(part)), bits(ls::item(ls::mean(whole)))) << whole.size();
}

/// Magnitudes far apart, so that any other order of additions shows.
template <class T>
std::vector<T> draw_values(std::size_t size, std::mt19937_64& random) {
  std::vector<T> values(size);
  std::ranges::generate(values, [&] {
    return static_cast<T>(std::lognormal_distribution(0.0, 3.0)(random) * (random() % 2 ? 1 : -1));
  });
  return values;
}

TEST(Mpi, AnySplitHasTheBitsOfOneMachine) {
  std::mt19937_64 random;
  for (std::size_t size = 0; size < 70; ++size) {
    expect_as_on_one_machine(draw_values<float>(size, random), random);
    expect_as_on_one_machine(draw_values<double>(size * size * 23, random), random);
  }
}

TEST(Mpi, KeepsSpecialValuesAndWrapsIntegers) {
  std::mt19937_64 random;
  const float infinity = std::numeric_limits<float>::infinity();
  for (int repeat = 0; repeat < 5; ++repeat) {
    expect_as_on_one_machine<float>({-0.0F, -0.0F, -0.0F}, random);
    expect_as_on_one_machine<float>({infinity, 1, -infinity}, random);
    expect_as_on_one_machine(std::vector(5, std::numeric_limits<std::int64_t>::max()), random);
    expect_as_on_one_machine(draw_values<ls::half>(21, random), random);
  }
}

TEST(Mpi, IgnoresTheRoundingMode) {
  std::mt19937_64 random;
  const auto values = draw_values<float>(1001, random);
  std::fesetround(FE_UPWARD);
  expect_as_on_one_machine(values, random);
  std::fesetround(FE_TONEAREST);
}

TEST(Mpi, TrafficGrowsWithTheLogarithmOfTheSize) {
  std::mt19937_64 random;
  for (const int levels : {5, 10, 20}) {
    const auto whole = ls::ones<float>((1 << levels) - 1);
    bytes_reduced = 0;
    EXPECT_EQ(ls::mpi::sum(whole(draw_part(whole.size(), random))), whole.size());
    EXPECT_EQ(bytes_reduced, 32 + 8 * levels);
  }
}

}  // namespace

// MPI's profiling interface lets the test count what is sent.
int MPI_Allreduce(const void* sent, void* received, int count, MPI_Datatype type, MPI_Op op,
                  MPI_Comm communicator) {
  int size = 0;
  MPI_Type_size(type, &size);
  bytes_reduced += count * size;
  return PMPI_Allreduce(sent, received, count, type, op, communicator);
}

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  EXPECT_ERROR(DeviceError, "MPI_Init", ls::mpi::sum(ls::ones<float>(1)));
  MPI_Init(&argc, &argv);
  const int failed = RUN_ALL_TESTS();
  MPI_Finalize();
  return failed;
}

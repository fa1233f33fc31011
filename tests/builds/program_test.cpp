// The program in the suite: for the CPU, and for CUDA with --use_fast_math, which sets no macro.
#include <fstream>
#include <sstream>

#include "builds/program.hpp"
#include "support/device.hpp"

namespace {

DEVICE_TEST(Checksums, OfRewritableArithmeticMatchTheirFile) {
  Program program{};
  get_program(&program);
  std::ostringstream committed;
  committed << std::ifstream(LOCKSTEP_TEST_DATA "/build_checksums.txt").rdbuf();
  EXPECT_EQ(program.checksums(program.samples()), committed.str());
}

}  // namespace

#include <functional>
#include <iostream>

#include "checksum.hpp"

int main() {
  using namespace lockstep::tools;
  for (const Function& function : functions()) {
    std::cout << checksum_line(function, std::mem_fn(&Function::operator())) << '\n';
  }
}

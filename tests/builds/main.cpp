// Prints the checksums of the program that is linked in; or, given two shared libraries, passes a
// tensor from one to the other, and keeps it after both are closed.
#include <dlfcn.h>

#include <iostream>

#if defined(_OPENMP)
#include <omp.h>
#endif

#include "builds/program.hpp"

namespace {

class Library {
 public:
  explicit Library(const char* path) : handle_(dlopen(path, RTLD_NOW)) {
    if (handle_ == nullptr) {
      throw std::runtime_error(dlerror());
    }
    reinterpret_cast<decltype(&get_program)>(dlsym(handle_, "get_program"))(&program);
  }

  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;
  ~Library() { dlclose(handle_); }

  Program program{};

 private:
  void* handle_;
};

std::string across(const char* maker, const char* user) {
  const Program::Samples samples = Library(maker).program.samples();
  return Library(user).program.checksums(samples);
}

std::string linked() {
  Program program{};
  get_program(&program);
  const Program::Samples samples = program.samples();
  std::string outside = program.checksums(samples);
#if defined(_OPENMP)
  std::vector<std::string> inside(3);
#pragma omp parallel num_threads(3)
  inside[static_cast<std::size_t>(omp_get_thread_num())] = program.checksums(samples);
  if (inside != std::vector(3, outside)) {
    return "inside a parallel region, a thread's checksums differ or are missing\n";
  }
#endif
  return outside;
}

}  // namespace

int main(int count, char** arguments) try {
  if (count == 3) {
    const std::string checksums = across(arguments[1], arguments[2]);
    std::cout << (checksums == across(arguments[2], arguments[1]) ? checksums : "they differ\n");
  } else {
    std::cout << linked();
  }
} catch (const std::exception& error) {
  std::cout << error.what() << '\n';
  return 1;
}

// Preloaded, this makes an OpenCL device one without double: it hides the extension, and refuses
// generated code that has the type in it.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <dlfcn.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

namespace {

template <class Function>
Function* original(Function* /*model*/, const char* name) {
  return reinterpret_cast<Function*>(dlsym(dlopen("libOpenCL.so.1", RTLD_LAZY), name));
}

/// A SPIR-V instruction starts with its length and its operation.
bool declares_double(std::span<const std::uint32_t> words) {
  constexpr std::size_t header = 5;
  constexpr std::uint32_t declare_real_type = 22;
  for (std::size_t at = header; at < words.size(); at += words[at] >> 16) {
    if ((words[at] & 0xffff) == declare_real_type && words[at + 2] == 64) {
      return true;
    }
  }
  return false;
}

}  // namespace

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info asked, size_t room, void* answer,
                       size_t* length) {
  static const auto forward = original(clGetDeviceInfo, "clGetDeviceInfo");
  const cl_int status = forward(device, asked, room, answer, length);
  if (status == CL_SUCCESS && asked == CL_DEVICE_EXTENSIONS && answer != nullptr) {
    const std::span text(static_cast<char*>(answer), room);
    std::ranges::fill(std::ranges::search(text, std::string_view("cl_khr_fp64")), ' ');
  }
  return status;
}

cl_program clCreateProgramWithIL(cl_context context, const void* code, size_t bytes,
                                 cl_int* status) {
  if (declares_double({static_cast<const std::uint32_t*>(code), bytes / sizeof(std::uint32_t)})) {
    *status = CL_INVALID_VALUE;
    return nullptr;
  }
  static const auto forward = original(clCreateProgramWithIL, "clCreateProgramWithIL");
  return forward(context, code, bytes, status);
}

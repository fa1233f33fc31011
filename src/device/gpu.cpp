#include "lockstep/device/gpu.hpp"

#include "core/message.hpp"

namespace lockstep::detail {

std::string name_of_stream(const char* runtime, int device, const void* stream) {
  return message(runtime, " (device ", device, ", stream ", stream, ')');
}

}  // namespace lockstep::detail

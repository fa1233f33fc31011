// The errors that Lockstep throws. A failed check changes nothing.
#pragma once

#include <stdexcept>

namespace lockstep {

/// The base of every error; what() names the operation and the values.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Shapes that do not fit together, or a size that is negative or overflows.
class ShapeError : public Error {
 public:
  using Error::Error;
};

/// An index or an axis out of range.
class IndexError : public Error {
 public:
  using Error::Error;
};

/// Any other argument that makes no sense, such as a zero step.
class ValueError : public Error {
 public:
  using Error::Error;
};

/// An allocation that failed.
class MemoryError : public Error {
 public:
  using Error::Error;
};

/// A missing device, a mix of devices, or a failure that a device's runtime reports.
class DeviceError : public Error {
 public:
  using Error::Error;
};

}  // namespace lockstep

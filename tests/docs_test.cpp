// Runs the examples of the README, the guide and the quick reference. The headers that they include
// have been included here already, so that each can be the body of a test.
#undef NDEBUG
#include <cassert>
#include <iostream>

#include "support/device.hpp"

#define PAGE_TEST DEVICE_TEST
#include "examples.inc"

#pragma once

#include <gmock/gmock.h>

#include "lockstep/core/error.hpp"

/// The statement throws this kind of error, and the message has this text in it.
#define EXPECT_ERROR(Kind, text, ...)       \
  EXPECT_THAT([&] { (void)(__VA_ARGS__); }, \
              testing::ThrowsMessage<lockstep::Kind>(testing::HasSubstr(text)))

#pragma once

#include "../device.hpp"
#include "../rows.hpp"

namespace bench {

void add_launches();
void add_transfers();

}  // namespace bench

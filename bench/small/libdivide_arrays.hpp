#pragma once

/// For uint32_t and uint64_t. The count is a whole number of vector registers.
template <class T>
void libdivide_array(const T* values, T* quotients, int count, T divisor);

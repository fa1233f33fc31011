// Other libraries' code, which is built with their best flags.
#pragma once

/// For uint32_t and uint64_t. The count is a whole number of vector registers.
template <class T>
void libdivide_array(const T* values, T* quotients, int count, T divisor);

extern const char* const libdivide_version;

/// Evaluates `a * b + c` on maps, `repeats` times over.
void eigen_multiply_add(float* result, const float* a, const float* b, const float* c, int count,
                        int repeats);

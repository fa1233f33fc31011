// Lets HIP 5.2's headers for NVIDIA parse under CUDA 13, which has dropped or changed some of the
// calls they wrap. Those report that they are not supported; Lockstep makes none of them.
#pragma once
#pragma GCC system_header

#include <cuda.h>
#include <cuda_runtime.h>

template <class T, int Rank, cudaTextureReadMode Mode>
struct texture {
  cudaChannelFormatDesc channelDesc;
};

struct PropertiesBeforeCuda13 : cudaDeviceProp {
  int clockRate, computeMode, cooperativeMultiDeviceLaunch, kernelExecTimeoutEnabled,
      memoryClockRate;
};
#define cudaDeviceProp PropertiesBeforeCuda13
#define cudaDevAttrCooperativeMultiDeviceLaunch cudaDevAttrCooperativeLaunch

#undef cuCtxCreate
#define cuCtxCreate(...) CUDA_ERROR_NOT_SUPPORTED
#define cudaBindTexture(...) cudaErrorNotSupported
#define cudaBindTexture2D(...) cudaErrorNotSupported
#define cudaBindTextureToArray(...) cudaErrorNotSupported
#define cudaGetTextureAlignmentOffset(...) cudaErrorNotSupported
#define cudaGraphAddDependencies(...) cudaErrorNotSupported
#define cudaGraphGetEdges(...) cudaErrorNotSupported
#define cudaGraphNodeGetDependencies(...) cudaErrorNotSupported
#define cudaGraphNodeGetDependentNodes(...) cudaErrorNotSupported
#define cudaGraphRemoveDependencies(...) cudaErrorNotSupported
#define cudaLaunchCooperativeKernelMultiDevice(...) cudaErrorNotSupported
#define cudaMemAdvise(...) cudaErrorNotSupported
#define cudaMemPrefetchAsync(...) cudaErrorNotSupported
#define cudaStreamGetCaptureInfo_v2(...) cudaErrorNotSupported
#define cudaStreamUpdateCaptureDependencies(...) cudaErrorNotSupported
#define cudaUnbindTexture(...) cudaErrorNotSupported

#include <hip/hip_runtime.h>

# The commands of the README. Each installs the Debian packages that it lacks, or names them.
# CUDA is used where there is both nvcc and a GPU; CUDA=ON or CUDA=OFF decides it instead.
CUDA ?= $(shell command -v nvcc >/dev/null && nvidia-smi -L >/dev/null 2>&1 && echo ON || echo OFF)
LOCKSTEP_PREFIX ?= $(HOME)/.cache/lockstep
export LOCKSTEP_PREFIX
export CCACHE_BASEDIR := $(CURDIR)

BUILD := build/dev
configure = cmake --preset dev --log-level=WARNING -DLOCKSTEP_CUDA=$(CUDA) \
	-DCMAKE_CXX_COMPILER_LAUNCHER=ccache $(CMAKE_OPTIONS)
build = cmake --build $(BUILD) --parallel $(shell nproc)
on_gpu = $(if $(filter ON,$(CUDA)),$(1))

.PHONY: demo test accuracy bench lint

demo:
	tools/toolchains/host.sh
	$(configure)
	$(build) --target demo $(call on_gpu,demo_cuda)
	$(BUILD)/examples/demo$(call on_gpu,_cuda)

test:
	tools/toolchains/host.sh
	$(configure)
	$(build)
	ctest --preset dev --parallel 2

# About 20 CPU-minutes. FUNCTIONS="exp bessel" picks functions or families.
accuracy:
	tools/toolchains/host.sh
	$(configure)
	$(build) --target lockstep_accuracy
	$(BUILD)/tools/accuracy/lockstep_accuracy --samples 50000 --all-floats $(FUNCTIONS)

# Writes JSON to build/bench/results, and prints the tables of docs/performance.md.
bench: BUILD := build/bench
bench:
	tools/toolchains/host.sh
	tools/toolchains/peers.sh
	$(configure) -B $(BUILD) -DLOCKSTEP_BUILD_TESTS=OFF -DLOCKSTEP_BUILD_BENCHMARKS=ON \
		-DLOCKSTEP_PEERS=$(LOCKSTEP_PREFIX)/peers
	$(build)
	bench/run.sh $(BUILD) "" $(call on_gpu,_cuda)
	bench/python/run.sh $(BUILD)/results $(call on_gpu,gpu)

lint:
	tools/toolchains/host.sh
	$(configure)
	$(build)
	.ci/lint

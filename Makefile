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

.PHONY: demo test accuracy bench bench-build bench-cpu bench-gpu lint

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

# Writes bench/results, and from them the figures of the docs. The halves must not run at once.
bench: bench-build
	$(MAKE) bench-cpu
	$(call on_gpu,$(MAKE) bench-gpu)
	python3 -m bench.report
	bench/python/run.sh build/bench/results $(call on_gpu,gpu)

bench-build: BUILD := build/bench
bench-build:
	tools/toolchains/host.sh
	tools/toolchains/peers.sh
	$(configure) -B $(BUILD) -DLOCKSTEP_BUILD_TESTS=OFF -DLOCKSTEP_BUILD_BENCHMARKS=ON \
		-DLOCKSTEP_PEERS=$(LOCKSTEP_PREFIX)/peers $(call on_gpu,-DCMAKE_CUDA_COMPILER_LAUNCHER=ccache)
	$(build)

# PARTS="workloads small" runs only those.
bench-cpu:
	$(LOCKSTEP_PREFIX)/python-bench/bin/python -m bench.measure cpu $(PARTS)

bench-gpu:
	python3 -m bench.measure gpu $(PARTS)

lint:
	tools/toolchains/host.sh
	$(configure)
	$(build)
	.ci/lint

"""The hardware that a run is on, and the versions of what it compares."""

import importlib.metadata
import importlib.util
import platform
import subprocess
from pathlib import Path

CONDA_PACKAGES = {
    "eigen": "Eigen",
    "xtensor": "xtensor",
    "xsimd": "xsimd",
    "intel-cmplr-lib-rt": "SVML and Intel's libm",
    "sleef": "SLEEF",
    "mkl": "MKL",
    "libboost-headers": "Boost",
}
PYTHON_PACKAGES = {
    "cpu": {"numpy": "NumPy", "scipy": "SciPy"},
    "gpu": {"torch": "PyTorch", "triton": "Triton", "jax": "JAX"},
}
# A virtual machine's processor may have no more of a name than its maker's.
ARCHITECTURES = {("AuthenticAMD", "26"): "Zen 5"}


def hardware(device: str) -> str:
    if device == "gpu":
        query = ["nvidia-smi", "--id=0", "--query-gpu=name", "--format=csv,noheader"]
        return subprocess.check_output(query, text=True).strip()
    lines = (line.partition(":") for line in Path("/proc/cpuinfo").read_text().splitlines())
    facts = {key.strip(): value.strip() for key, _, value in lines}
    name = facts.get("model name", platform.machine())
    architecture = ARCHITECTURES.get((facts.get("vendor_id", ""), facts.get("cpu family", "")))
    return f"{name} ({architecture})" if architecture else name


def versions(device: str, build: dict[str, str]) -> dict[str, str]:
    """`build` is what bench/CMakeLists.txt recorded."""
    found = {{"GNU": "g++"}.get(build["cxx_id"], build["cxx_id"]): build["cxx_version"]}
    if build["nvcc"]:
        found["nvcc"] = build["nvcc_version"]
    installed = dict(file.rsplit("-", 2)[:2] for file in build["packages"].split(";") if file)
    for package, name in CONDA_PACKAGES.items():
        if package in installed and (device == "cpu" or package == "eigen"):
            found[name] = installed[package]
    if device == "cpu":
        found["glibc"] = platform.libc_ver()[1]
    for package, name in PYTHON_PACKAGES[device].items():
        if importlib.util.find_spec(package):
            found[name] = importlib.metadata.version(package)
    return found

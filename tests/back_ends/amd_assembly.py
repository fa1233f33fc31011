"""Checks AMD assembly for contraction, flushed subnormals and spilled registers.

Usage: amd_assembly.py SOURCE COMPILER FLAGS...
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

FUSED = re.compile(r"^\s+v_(?:pk_|dual_)?(?:fma|mad|mac)\w*_f(?:32|64)", re.MULTILINE)
KEEPS_SUBNORMALS = "3"

# hip.hpp alone has one kernel, with a product and a difference in it.
ONE_KERNEL = "#include <lockstep/hip.hpp>\n"
SPILLS = """#include <hip/hip_runtime.h>
__global__ void spills(float* x, int at) {
  volatile float kept[4096];
  kept[at] = x[0];
  x[1] = kept[at + 1];
}
"""


def assemble(command: list[str], source: Path) -> str:
    arguments = [*command, "--cuda-device-only", "-S", "-o", "-", str(source)]
    return subprocess.run(arguments, check=True, stdout=subprocess.PIPE, text=True).stdout


def kernels(assembly: str) -> dict[str, str]:
    """Each kernel's instructions, descriptor and summary."""
    pieces = re.split(r"^(_Z\w+):\s+; @\1$", assembly, flags=re.MULTILINE)
    return dict(zip(pieces[1::2], pieces[2::2], strict=True))


def faults(command: list[str], source: Path) -> tuple[int, list[tuple[str, str]]]:
    """The number of kernels, and what is wrong with which."""
    assembly = assemble(command, source)
    found = kernels(assembly)
    # Scalar registers spill to vector ones, which takes no scratch memory.
    scalar_spills = dict(
        re.findall(r"\.name: +(_Z\w+)\n(?:.*\n)*? +\.sgpr_spill_count: (\d+)", assembly)
    )
    # Functions hold fused operations on purpose: there must be no others than with fusion off.
    unfused = kernels(assemble([*command, "-ffp-contract=off"], source))
    wrong = []
    for name, text in found.items():
        if len(FUSED.findall(text)) != len(FUSED.findall(unfused[name])):
            wrong.append(("contraction", name))
        modes = re.findall(r"\.amdhsa_float_denorm_mode_(?:32|16_64) (\d)", text)
        if modes != [KEEPS_SUBNORMALS] * 2:
            wrong.append(("flushed subnormals", name))
        if "; ScratchSize: 0\n" not in text or scalar_spills[name] != "0":
            wrong.append(("spills", name))
    return len(found), wrong


def expect_fault(expected: str, command: list[str], text: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "control.cpp")
        source.write_text(text)
        _, wrong = faults(command, source)
    if {fault for fault, _ in wrong} != {expected}:
        sys.exit(f"the control for {expected} gave {wrong}")


def main() -> None:
    source, *command = sys.argv[1:]
    expect_fault("contraction", [*command, "-ffp-contract=fast"], ONE_KERNEL)
    expect_fault("flushed subnormals", [*command, "-fgpu-flush-denormals-to-zero"], ONE_KERNEL)
    expect_fault("spills", command, SPILLS)
    count, wrong = faults(command, Path(source))
    for fault, name in wrong:
        print(f"{fault}: {name}")
    print(f"{count} kernels, {len(wrong)} faults")
    sys.exit(1 if wrong or count == 0 else 0)


if __name__ == "__main__":
    main()

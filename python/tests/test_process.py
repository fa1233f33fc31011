"""What concerns the whole process, each in an interpreter of its own."""

import os
import platform
import subprocess
import sys

import pytest

PRELUDE = "import ctypes, os, threading, numpy as np, lockstep\n"


def run(code: str, **environment: str) -> str:
    command = [sys.executable, "-c", PRELUDE + code]
    done = subprocess.run(
        command,
        env=os.environ | environment,
        check=False,
        capture_output=True,
        text=True,
        timeout=120,
    )
    return done.stdout.strip() if done.returncode == 0 else done.stderr


def test_threads_and_instruction_sets_change_no_bits() -> None:
    code = """
import zlib
x = np.arange(3_000_001) / 1e5
print(zlib.crc32(lockstep.j0(x)), lockstep.sum(x).hex(), len(os.listdir("/proc/self/task")))
"""
    quiet = {"OPENBLAS_NUM_THREADS": "1"}
    *alone, one = run(code, LOCKSTEP_THREADS="1", **quiet).split()
    *together, three = run(code, LOCKSTEP_THREADS="3", LOCKSTEP_ISA="scalar", **quiet).split()
    assert (alone, one, three) == (together, "1", "3")


def test_works_after_fork() -> None:
    code = """
x = np.arange(1e6)
before = lockstep.sum(lockstep.sin(x))
child = os.fork()
same = lockstep.sum(lockstep.sin(x)) == before
if child == 0:
    os._exit(0 if same else 1)
print(same, os.waitpid(child, 0)[1])
"""
    assert run(code, LOCKSTEP_THREADS="2") == "True 0"


@pytest.mark.parametrize("function", ["erf", "cumsum"])
def test_releases_the_gil(function: str) -> None:
    # With no forced switches, the waiting thread runs only if a call lets go of the GIL.
    code = f"""
import sys
sys.setswitchinterval(1e6)
x, go, ran = np.ones(1_000_000), threading.Event(), []
threading.Thread(target=lambda: ran.append(go.wait())).start()
go.set()
for _ in range(5000):
    if not ran:
        lockstep.{function}(x)
print(ran)
"""
    assert run(code) == "[True]"


def test_import_leaves_subnormals_alone() -> None:
    assert run("print(np.float32(2**-126) / np.float32(4) > 0)") == "True"


@pytest.mark.skipif(platform.machine() != "x86_64", reason="sets x86's flags")
def test_results_survive_flush_to_zero() -> None:
    code = """
x = np.full(200_000, 1e-40, np.float32)
results = lambda: [f(y).tobytes() for f in (lockstep.sin, lockstep.sum) for y in (x, x[:5])]
before = results()
libm, environment = ctypes.CDLL("libm.so.6"), (ctypes.c_uint32 * 8)()
libm.fegetenv(environment)
environment[7] |= 0x8040
libm.fesetenv(environment)
print(results() == before, (x * 2).tobytes() == bytes(x.nbytes))
"""
    assert run(code, LOCKSTEP_THREADS="2") == "True True"


@pytest.mark.parametrize("variable", ["LOCKSTEP_THREADS", "LOCKSTEP_ISA"])
def test_a_bad_setting_fails_the_import(variable: str) -> None:
    message = run("", **{variable: "many"})
    assert "ImportError" in message
    assert variable in message

"""Regenerates the `*_tables.hpp` headers."""

import argparse
import importlib
import pkgutil
import time

from . import families


def main() -> None:
    known = [module.name for module in pkgutil.iter_modules(families.__path__)]
    parser = argparse.ArgumentParser(prog="python3 -m tools.coefficients", description=__doc__)
    parser.add_argument("modules", nargs="*", help=f"all by default: {', '.join(known)}")
    chosen = parser.parse_args().modules or known
    if unknown := sorted(set(chosen) - set(known)):
        parser.error(f"no module {', '.join(unknown)}; choose from {', '.join(known)}")
    for name in chosen:
        module = importlib.import_module(f"{families.__name__}.{name}")
        if hasattr(module, "generate"):
            start = time.process_time()
            module.generate()
            print(f"{name}: {time.process_time() - start:.1f} s")


main()

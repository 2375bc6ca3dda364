"""Running a script as another processor would, to show that its rounding changes no answer."""

import os
import subprocess
import sys
from pathlib import Path


def printed_with_plain_kernels(script: str) -> str:
    """Return what `script` prints when NumPy and OpenBLAS use none of their faster instructions."""
    from numpy._core._multiarray_umath import __cpu_dispatch__

    plain_kernels = {
        "OPENBLAS_CORETYPE": "Nehalem" if os.uname().machine == "x86_64" else "ARMV8",
        "OPENBLAS_NUM_THREADS": "1",
        "NPY_DISABLE_CPU_FEATURES": " ".join(__cpu_dispatch__),
    }
    return subprocess.check_output(
        [sys.executable, "-c", script],
        env=os.environ | plain_kernels,
        cwd=Path(__file__).parents[2],
        text=True,
    )

"""Builds the searches that are written in C. They draw their random numbers from anneal.h."""

import subprocess
from pathlib import Path


def compile_search(source: Path, folder: str) -> Path:
    """Returns the program, which it builds in `folder` with the host's compiler."""
    program, headers = Path(folder) / source.stem, Path(__file__).parent
    subprocess.run(["cc", "-O2", "-I", headers, source, "-lm", "-o", program], check=True)
    return program

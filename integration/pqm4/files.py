"""Which files go where in pqm4."""

import re
from pathlib import Path

from integration.pqm4.checkout import SETS

ROOT = Path(__file__).resolve().parents[2]
PROFILES = ("compact", "fast")

_VARIANTS = ("m4fspeed", "m4fstack")
_ARITHMETIC = ("fastntt.S", "fastinvntt.S", "fastbasemul.S", "fastaddsub.S", "reduce.S")
_EXPORTED = ("api.h", "kem.c", "thumbkem.h", "thumbkem.c", "thumbkem_asm.S")


def replacements() -> dict[str, bytes]:
    """A variant's own file if it has one, or else the file that serves both."""
    ours = ROOT / "asm/pqm4"
    files = {"common/keccakf1600.S": (ours / "keccakf1600.S").read_bytes()}
    for variant in _VARIANTS:
        for name in _ARITHMETIC:
            source = ours / variant / name if (ours / variant / name).exists() else ours / name
            files |= {f"crypto_kem/ml-kem-{n}/{variant}/{name}": source.read_bytes() for n in SETS}
    return files


def exported_names() -> list[str]:
    return [f"{_folder(n, p)}/{name}" for n in SETS for p in PROFILES for name in _EXPORTED]


def exports(amalgamations: Path) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for profile in PROFILES:
        library = {path.name: path.read_text() for path in (amalgamations / profile).iterdir()}
        library["thumbkem.c"] = _with_hash_timing(library["thumbkem.c"])
        for n in SETS:
            glue = {name: _template(name).replace("768", str(n)) for name in ("api.h", "kem.c")}
            texts = library | glue
            files |= {f"{_folder(n, profile)}/{name}": texts[name].encode() for name in _EXPORTED}
    return files


def _folder(parameter_set: int, profile: str) -> str:
    return f"crypto_kem/ml-kem-{parameter_set}/thumbkem-{profile}"


def _template(name: str) -> str:
    return (Path(__file__).parent / name).read_text()


def _with_hash_timing(library: str) -> str:
    """Under PROFILE_HASHING, routes each call of a Keccak kernel through TKEM_TIMED."""
    header = (ROOT / "c/kernels/keccak.h").read_text()
    kernels = [f"tkem_{name}" for name in re.findall(r"^void tkem_ref_(\w+)\(", header, re.M)]
    macros = "".join(f"#define {k}(...) TKEM_TIMED(({k})(__VA_ARGS__))\n" for k in kernels)
    timing = f"#ifdef PROFILE_HASHING\n{_template('hash_timing.h')}{macros}#endif\n"
    # The macros go after the prototypes, which they would garble.
    prototypes = header.partition('thumbkem_kernels.h"\n')[2]
    return library.replace(prototypes, prototypes + timing, 1)

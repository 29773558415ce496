"""Where the build puts things."""

from pathlib import Path

from gen.core.profiles import DEFAULT_TUNING, build_name

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"


def library_elf(profile: str, tuning: str = DEFAULT_TUNING) -> Path:
    return BUILD / build_name(profile, tuning) / "library.elf"

"""Pinned packages from conda-forge and crates.io, installed into .tools/ on first use."""

import fcntl
import hashlib
import os
import shutil
import subprocess
import tarfile
from contextlib import contextmanager

from harness.host.paths import ROOT

TOOLS = (ROOT / ".tools").resolve()

# Only their C sources are used. Each has its version and its SHA-256.
CRATES = {
    "wolfssl-sys": ("5.3.0", "e04fb531435ec8ba1852ee9df66ab351cdb1e3aec1da4013787ae93efa3adac6"),
    "mbedtls-rs-sys": ("0.3.1", "ed3d6fe75492994df511a63da8de669a0c59938ada3345e3d4756aec095d2ffb"),
}


def openssl():
    return _from_conda_forge("openssl=4.0.1") / "bin/openssl"


def rust_environment():
    """Stable Rust builds `core` for the Cortex-M4 from rust-src only with RUSTC_BOOTSTRAP=1."""
    programs = _from_conda_forge("rust=1.95.0", "rust-src=1.95.0") / "bin"
    path = f"{programs}{os.pathsep}{os.environ['PATH']}"
    return {**os.environ, "PATH": path, "CARGO_HOME": str(TOOLS / "cargo")}


def crate(name):
    """The folder of the unpacked crate."""
    version, digest = CRATES[name]
    with _installing(f"{name}-{version}") as (folder, missing):
        if missing:
            _run("cargo", "info", f"{name}@{version}", cwd="/", env=rust_environment())
            archive = next(TOOLS.glob(f"cargo/registry/cache/*/{folder.name}.crate"))
            if hashlib.sha256(archive.read_bytes()).hexdigest() != digest:
                raise RuntimeError(f"{archive} is not the pinned crate")
            with tarfile.open(archive) as files:
                files.extractall(TOOLS)
    return folder


def _from_conda_forge(*packages):
    with _installing(packages[0].replace("=", "-")) as (folder, missing):
        if missing:
            if not shutil.which("micromamba"):
                raise RuntimeError(f"install micromamba, which is needed to fetch {packages[0]}")
            channel = ("--override-channels", "-c", "conda-forge")
            _run("micromamba", "create", "-y", "-p", folder, *channel, *packages)
    return folder


@contextmanager
def _installing(name):
    """Tests run side by side, and one may be killed; so a folder counts only once it is marked."""
    TOOLS.mkdir(exist_ok=True)
    folder = TOOLS / name
    with (TOOLS / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if missing := not (folder / ".complete").exists():
            shutil.rmtree(folder, ignore_errors=True)
        yield folder, missing
        (folder / ".complete").touch()


def _run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    if done.returncode:
        raise RuntimeError(f"{' '.join(map(str, command))} failed:\n{done.stderr}")

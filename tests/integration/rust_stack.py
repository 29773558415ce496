"""Reads what the Rust firmware recorded of its stack, for secrets and for depth."""

import hashlib
import io
import re
from dataclasses import dataclass, field

from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from harness.host.paths import ROOT
from harness.schemes.definitions import mldsa
from tests.schemes.mlkem import seeded
from tests.schemes.test_hybrids_xwing_x25519mlkem768 import XWing

MANUAL = ROOT / "docs/rust.md"
PAINT = b"\xa5"
WINDOW = 8  # bytes; any run of a secret that is this long counts
DRAWN = seeded("leftovers", 2048)
STORED = b"thirty-two bytes of a secret key"


@dataclass
class Case:
    kind: str
    name: str
    records: dict[str, list[bytes]] = field(default_factory=dict)

    def number(self, kind: str) -> int:
        return int.from_bytes(self.records[kind][0], "little")

    def depth(self) -> int:
        return len(self.records["stack"][-1])

    def left_of(self, secrets: list[bytes]) -> list[int]:
        """How many windows of each secret lie on a recorded stack and are not public."""
        found = _windows(*self.records["stack"])
        public = _windows(*self.records.get("public", []))
        # States hold lengths, tags and padding, which any frame may hold too.
        return [
            sum(len(set(window)) > 5 for window in _windows(*_without(secret, public)) & found)
            for secret in secrets
        ]


def _without(secret: bytes, public: set[bytes]) -> list[bytes]:
    """The pieces between its public runs."""
    pieces, start = [], 0
    for at in range(len(secret)):
        if secret[at : at + WINDOW] in public:
            pieces.append(secret[start:at])
            start = at + WINDOW
    return [*pieces, secret[start:]]


def _windows(*strings: bytes) -> set[bytes]:
    return {s[at : at + WINDOW] for s in strings for at in range(len(s) - WINDOW + 1)}


def cases(recorded: bytes) -> list[Case]:
    file, found = io.BytesIO(recorded), []

    def item() -> bytes:
        return file.read(int.from_bytes(file.read(4), "little"))

    while kind := item().decode():
        value = item()
        if kind in ("clean", "leak", "c", "rust"):
            found.append(Case(kind, value.decode()))
            continue
        if kind == "stack":
            assert value.startswith(PAINT * 1024), f"{found[-1].name} overran the watched stack"
            value = value.lstrip(PAINT)
        found[-1].records.setdefault(kind, []).append(value)
    return found


def manual_blocks() -> dict[str, str]:
    """Each block of the manual as an expression for its function, and the same without drops."""
    files = {}
    for block in re.findall(r"```rust\n(.*?)```", MANUAL.read_text(), re.S):
        (name,) = re.findall(r"^fn (\w+)", block, re.M)
        files[f"{name}.rs"] = text = f"{{\n{block}{name}\n}}"
        files[f"{name}.undropped.rs"] = re.sub(
            r"&mut ([\w:]+::empty\(\))", r"&mut *core::mem::ManuallyDrop::new(\1)", text
        )
    return files


def manual_secrets(name: str) -> list[bytes]:
    """What a block of the manual holds, from independent implementations."""
    if name == "example":
        ek, dk = XWing.keygen(DRAWN[:32])
        _, shared = XWing.encaps(ek, DRAWN[32:96])
        _, sk = mldsa.standard(65).key_derive(DRAWN[96:128])
        return [dk, shared, sk[32:64], sk[128:]]  # around rho and tr, which are public
    if name == "confirm":
        shared = XWing.decaps(bytes([7]) * 1120, STORED)
        return [STORED, shared, HKDF(SHA256(), 16, b"", b"session").derive(shared)]
    assert name == "sign", name
    return [hashlib.sha512(STORED).digest()[32:]]  # the prefix of an expanded Ed25519 key


def stack_rule(build: str) -> tuple[int, int]:
    """The manual's copies of what a call returns, and its bytes beyond those."""
    row = rf"^\| {build}.*\| (\d+) \| ([\d,]+) bytes \|$"
    ((copies, more),) = re.findall(row, MANUAL.read_text(), re.M)
    return int(copies), int(more.replace(",", ""))

"""Calls with known results, and the test vectors as such calls."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness.host.errors import HarnessError
from harness.verify.calls import ERR_PUBLIC_KEY, ERR_SECRET_KEY, OK, Function


@dataclass(frozen=True)
class Exchange:
    """A buffer before and after a call."""

    before: bytes
    after: bytes
    offset: int = 0  # past an 8-byte boundary


@dataclass(frozen=True)
class Answer:
    label: str
    function: str
    args: tuple[Exchange | Function | int, ...]
    returns: int | None = None


class _NotOffered(Exception):
    pass


def from_vectors(folder: Path) -> list[Answer]:
    """Every case in the folder's JSON Lines files, at offsets 0 to 3 in turn.

    Operations that the library does not offer are skipped, with one notice for each file.
    """
    answers: list[Answer] = []
    for path in sorted(folder.glob("*.jsonl")):
        skipped: list[str] = []
        for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
            label = f"{path.name}, line {number}"
            try:
                answers += _answers(label, json.loads(line), number % 4) if line.strip() else ()
            except _NotOffered as operation:
                skipped.append(str(operation))
            except (AttributeError, KeyError, TypeError, ValueError) as error:
                raise HarnessError(f"{folder / label} is not a test vector: {error!r}") from error
        if skipped:
            names = ", ".join(dict.fromkeys(skipped))
            print(f"{path.name}: skipped {len(skipped)} cases; the library does not offer {names}")
    if not answers:
        raise HarnessError(f"VECTORS={folder} holds no test vector for this library")
    return answers


def _answers(label: str, case: dict[str, Any], offset: int) -> Iterator[Answer]:
    def given(*fields: str) -> Exchange:
        content = bytes.fromhex("".join(case[field] for field in fields))
        return Exchange(content, content, offset)

    def wanted(field: str) -> Exchange:
        content = bytes.fromhex(case[field])
        return Exchange(bytes(byte ^ 0xFF for byte in content), content, offset)

    def size(field: str) -> int:
        return len(case[field]) // 2

    def call(name: str, *args: Exchange | int, returns: int | None = None) -> Answer:
        return Answer(label, f"tkem_{name}", args, returns)

    kem = f"mlkem{case.get('set')}"
    match op := case["op"]:
        case "mlkem_keygen":
            yield call(f"{kem}_keygen_derand", wanted("ek"), wanted("dk"), given("d", "z"))
        case "mlkem_encaps":
            outputs = wanted("c"), wanted("k")
            yield call(f"{kem}_encaps_derand", *outputs, given("ek"), given("m"), returns=OK)
        case "mlkem_decaps":
            yield call(f"{kem}_decaps", wanted("k"), given("c"), given("dk"))
        case "mlkem_check_ek":
            if size("ek") == case["set"] * 3 // 2 + 32:  # the length is the caller's to check
                yield call(
                    f"{kem}_check_ek", given("ek"), returns=OK if case["valid"] else ERR_PUBLIC_KEY
                )
        case "mlkem_check_dk":
            yield call(
                f"{kem}_check_dk", given("dk"), returns=OK if case["valid"] else ERR_SECRET_KEY
            )
        case "sha3_256" | "sha3_512":
            yield call(op, wanted("out"), given("msg"), size("msg"))
        case "shake128" | "shake256":
            yield call(op, wanted("out"), size("out"), given("msg"), size("msg"))
        case "x25519":
            status = OK if int(case["out"], 16) else ERR_PUBLIC_KEY
            yield call(op, wanted("out"), given("scalar"), given("u"), returns=status)
        case "xwing":
            outputs = wanted("ct"), wanted("ss")
            yield call("xwing_keygen_derand", wanted("pk"), wanted("seed"), given("seed"))
            yield call("xwing_encaps_derand", *outputs, given("pk"), given("eseed"), returns=OK)
            yield call("xwing_decaps", wanted("ss"), given("ct"), given("seed"))
        case str():
            raise _NotOffered(op)
        case _:
            raise TypeError(f"op is {op!r}, not a name")

"""Accumulated hashes, as C2SP's CCTV defines them: many tests, condensed into 32 bytes.

The tests draw their inputs from one SHAKE128 stream, and absorb their outputs into a second.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.host import firmware, qemu
from harness.host.paths import ROOT
from harness.verify.builds import FOLDER, write_if_changed
from harness.verify.playback import LOAD_ADDRESS
from harness.verify.rows import Given, In, Out, Parameter, Row

_PROGRAM = Path("harness/verify/accumulate.c")


@dataclass(frozen=True)
class Draw:
    """Fills a buffer from the first stream."""

    name: str
    size: int


@dataclass(frozen=True)
class Absorb:
    name: str


@dataclass(frozen=True)
class Same:
    """Two buffers that must be equal."""

    one: str
    other: str


Step = Draw | Absorb | Same | Row


@dataclass(frozen=True)
class Accumulation:
    title: str
    hashes: Mapping[int, str]  # by the number of tests
    steps: Sequence[Step]  # of one test; a row takes Out, In, Given and numbers

    def firmware(self, profile: str) -> Path:
        source = FOLDER / "accumulate" / f"{self.title}.c"
        write_if_changed(source, _test_in_c(self.steps))
        return firmware.build(source, _PROGRAM, profile=profile)


def accumulated_hash(elf: Path, tests: int) -> str:
    loader = f"loader,addr={LOAD_ADDRESS:#x},data={tests:#x},data-len=4"
    return qemu.run(elf, seconds=60 + tests, options=("-device", loader))[-1]


def _test_in_c(steps: Sequence[Step]) -> str:
    parts = [p for step in steps for p in (step.args if isinstance(step, Row) else [step])]
    sizes = {part.name: part.size for part in parts if isinstance(part, Draw | Out)}
    lines = [f"static uint8_t {name}[{size}];" for name, size in sizes.items()]
    body = "".join(f"    {line}\n" for line in [*lines, *map(_statement, steps)])
    return f'#include "{ROOT / _PROGRAM.with_suffix(".h")}"\n\nvoid run_test(void) {{\n{body}}}\n'


def _statement(step: Step) -> str:
    match step:
        case Draw(name):
            return f"draw({name}, sizeof {name});"
        case Absorb(name):
            return f"absorb({name}, sizeof {name});"
        case Same(one, other):
            return f"require_same({one}, {other}, sizeof {one});"
    call = f"{step.function}({', '.join(map(_expression, step.args))})"
    if step.returns is None:
        return f"{call};"
    return f'if ({call} != {step.returns}) hal_fail("{step.function} gave a wrong status");'


def _expression(parameter: Parameter) -> str:
    match parameter:
        case Out(name) | In(name):
            return name
        case Given(content):
            return '(const uint8_t *)"' + "".join(f"\\x{byte:02x}" for byte in content) + '"'
        case int():
            return str(parameter)
    raise TypeError(f"an accumulated test cannot take {parameter}")

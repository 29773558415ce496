"""A function's arguments, as the command line spells them."""

import random
import re
from collections.abc import Sequence
from pathlib import Path

from harness.cli.target import only_symbol
from harness.emulator.image import Image
from harness.emulator.machine import ARGUMENT_SIZE, Memory
from harness.host.errors import HarnessError
from harness.host.user_input import read_at_most

HELP = """\
each ARG is one of:
  42, -1, 0x2a   a 32-bit integer
  out:N          a buffer of N bytes, printed after the call
  zero:N         a buffer of N zero bytes
  random:N       a buffer of N random bytes, drawn anew for each seed
  hex:DIGITS     a buffer of these bytes
  file:PATH      a buffer of this file's bytes
  sym:NAME       the address of a symbol in the ELF file
  arg:K          the same as the K-th argument, counted from 1
Buffers are 8-byte aligned; random+1:32 lies one byte past that. Together they may take 1 MB."""

_BUFFER = re.compile(r"(out|zero|random|hex|file)(?:\+([0-7]))?")


def parse(texts: Sequence[str], image: Image, seed: int) -> list[Memory | int]:
    rng = random.Random(seed)
    arguments: list[Memory | int] = []
    for text in texts:
        try:
            arguments.append(_parse_one(text, image, rng, arguments))
        except (ValueError, HarnessError) as error:
            raise HarnessError(f"argument {len(arguments) + 1}, {text!r}: {error}") from error
    return arguments


def _parse_one(
    text: str, image: Image, rng: random.Random, earlier: list[Memory | int]
) -> Memory | int:
    kind, colon, rest = text.partition(":")
    if not colon:
        return _integer(text, -(2**31), 2**32 - 1)
    if kind == "sym":
        symbol = only_symbol(image, rest)
        return symbol.address | symbol.is_function
    if kind == "arg":
        if not earlier:
            raise ValueError("no argument comes before it")
        return earlier[_integer(rest, 1, len(earlier)) - 1]
    if buffer := _BUFFER.fullmatch(kind):
        return Memory(_content(buffer[1], rest, rng), offset=int(buffer[2] or 0))
    raise ValueError(f"{kind!r} is no kind of argument; --help lists them")


def _content(kind: str, text: str, rng: random.Random) -> bytes:
    if kind == "hex":
        try:
            return bytes.fromhex(text.removeprefix("0x"))
        except ValueError:
            raise ValueError("expected pairs of hex digits") from None
    if kind == "file":
        return read_at_most(Path(text).expanduser(), ARGUMENT_SIZE, "the room for all buffers")
    size = _integer(text, 0, ARGUMENT_SIZE)
    return rng.randbytes(size) if kind == "random" else bytes(size)


def _integer(text: str, low: int, high: int) -> int:
    try:
        value = int(text, 0)
    except ValueError:
        raise ValueError(f"{text!r} is not an integer; --help lists the forms") from None
    if not low <= value <= high:
        raise ValueError(f"{value} is not between {low} and {high}")
    return value

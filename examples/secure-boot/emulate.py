"""Runs the bootloader under QEMU."""

import argparse
import struct
from collections.abc import Iterator
from pathlib import Path

from device import Device
from harness.host.errors import HarnessError, run_main
from harness.host.user_input import read_at_most
from image_format import APPLICATION_OFFSET, SLOT_BYTES, signed_part, whole
from integration.openssl.files import about
from signing_keys import Keys, LmsKey, PairKeys, opened_keys

STARTED = "application: running, with its own interrupts"


def trials(keys: Keys, application: bytes) -> Iterator[tuple[str, bytes, str]]:
    """Images for a part that has run version 2, each with a title and the end of its last line."""
    signed, older = signed_part(application, 3), signed_part(application, 1)
    signatures = keys.sign(signed)
    good, changed = whole(signed, signatures), bytearray(whole(signed, signatures))
    changed[APPLICATION_OFFSET + len(application) // 2] ^= 1
    other: Keys = PairKeys.generate() if isinstance(keys, PairKeys) else LmsKey.generate(5, 2)

    yield "A changed byte", bytes(changed), "does not match the image"
    yield "A truncated image", good[: len(signed) - 100], "is truncated"
    yield "A length beyond the slot", good[:8] + struct.pack("<I", SLOT_BYTES) + good[12:], "slot"
    yield "A wrong key", whole(signed, other.sign(signed)), "is by another key"
    yield "An older version", whole(older, keys.sign(older)), "is too old"
    for removed in signatures:
        rest = [signature for signature in signatures if signature is not removed]
        yield "One signature removed", whole(signed, rest), "is missing"
    yield "The image as it was signed", good, STARTED


def show(folder: Path) -> None:
    device = Device(folder / "bootloader.elf")
    with opened_keys(folder / "trial-keys") as keys:
        for title, image, ending in trials(keys, (folder / "application.bin").read_bytes()):
            lines = device.boot(image, versions=[2])
            print(title, *lines, sep="\n    ")
            if not lines[-1].endswith(ending):
                raise HarnessError(f"the last line should end in `{ending}`")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    command = commands.add_parser("show", help="one good image, and one for each refusal")
    command.add_argument("folder", type=Path, help="where make put the bootloader")
    command = commands.add_parser("boot", help="an image of your own")
    command.add_argument("bootloader", type=Path)
    command.add_argument("image", type=Path)
    command.add_argument("--oldest", type=int, default=0, help="the version that last ran")
    options = parser.parse_args()
    if options.command == "show":
        show(options.folder)
        return 0
    device = Device(options.bootloader)
    with about(str(options.image)):
        image = read_at_most(options.image, device.slot_bytes, "the size of the slot")
    lines = device.boot(image, [options.oldest])
    print(*lines, sep="\n")
    return any(line.startswith("boot: refused") for line in lines)


if __name__ == "__main__":
    run_main(main)

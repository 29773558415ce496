"""Makes keys for the secure boot example, and signs applications with them."""

import argparse
import os
import stat
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2]))  # for thumbkem-key's reader of key files

import image_format
import raw_binary
from harness.host.errors import HarnessError
from signing_keys import (
    PUBLIC_KEYS,
    Keys,
    LmsKey,
    PairKeys,
    is_header_of,
    opened_keys,
    stored_header,
)
from whole_files import create_private_folder, replacing


def keygen(options: argparse.Namespace) -> None:
    if options.keys.exists():
        raise HarnessError(f"{options.keys} exists already, and keys are never overwritten")
    _require_folder_of(options.keys)
    is_pair = options.signatures == "pair"
    keys: Keys = PairKeys.generate() if is_pair else LmsKey.generate(options.height, options.width)
    create_private_folder(options.keys, keys.files())
    print(f"Made the keys in {options.keys}")


def export(options: argparse.Namespace) -> None:
    stored_header(options.keys)  # refuses a file that is not ours to replace
    with opened_keys(options.keys) as keys, replacing(options.keys / PUBLIC_KEYS) as write:
        write(keys.header())
    print(f"Wrote {options.keys / PUBLIC_KEYS}")


def sign(options: argparse.Namespace) -> None:
    """All that can be checked is checked first, since an LMS key has only so many signatures."""
    if not 0 <= options.version < 2**32:
        raise HarnessError(f"the version must lie between 0 and {2**32 - 1}")
    if not 0 < options.slot_bytes <= image_format.LARGEST_SLOT:
        raise HarnessError(f"--slot-bytes must lie between 1 and {image_format.LARGEST_SLOT:,}")
    application = _read_application(options.application, options.slot_bytes)
    signed = image_format.signed_part(application, options.version)
    _require_folder_of(options.image)
    output = Path(os.path.realpath(options.image))
    if output == options.application.resolve() or options.keys.resolve() in output.parents:
        raise HarnessError(f"{options.image} is the application, or lies among the keys")
    _require_replaceable(options.image)
    with opened_keys(options.keys) as keys, replacing(output) as write:
        _require_replaceable(options.image)  # again: the lock or a password may have taken long
        header = stored_header(options.keys)
        if header is not None and not is_header_of(keys, header):
            raise HarnessError(f"the private keys in {options.keys} do not match its {PUBLIC_KEYS}")
        size = len(image_format.whole(signed, keys.blank_signatures()))
        if size > options.slot_bytes:
            raise HarnessError(
                f"the image takes {size:,} bytes, and the slot {options.slot_bytes:,}"
            )
        write(image_format.whole(signed, keys.sign(signed)))
    left = f"; {keys.tree.remaining():,} signatures are left" if isinstance(keys, LmsKey) else ""
    print(f"Wrote {options.image}: version {options.version}, {size:,} bytes{left}")


def _read_application(path: Path, slot_bytes: int) -> bytes:
    with path.open("rb") as file:
        application = file.read(slot_bytes + 1)
    if application.startswith(image_format.MAGIC):
        raise HarnessError(f"{path} is signed already")
    if objection := raw_binary.objection(application):
        raise HarnessError(f"{path} {objection}; make the application with objcopy -O binary")
    if len(application) > slot_bytes:
        raise HarnessError(f"{path} is larger than the slot's {slot_bytes:,} bytes (--slot-bytes)")
    return application


def _require_replaceable(path: Path) -> None:
    """Only an image may be lost, or an empty file such as mktemp makes."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return
    if not stat.S_ISREG(status.st_mode):
        raise HarnessError(f"{path} is not an ordinary file")
    if status.st_size > image_format.LARGEST_SLOT or (
        status.st_size and not image_format.is_image(path.read_bytes())
    ):
        raise HarnessError(f"{path} exists and is no signed image, so it is not replaced")


def _require_folder_of(path: Path) -> None:
    if not path.parent.is_dir():
        raise HarnessError(f"there is no folder {path.parent}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)

    command = commands.add_parser("keygen", help="make a new folder of keys")
    command.set_defaults(run=keygen)
    command.add_argument("signatures", choices=("pair", "lms"))
    command.add_argument("keys", type=Path)
    command.add_argument("--height", type=int, choices=(5, 10, 15), default=10, help="of LMS")
    command.add_argument("--width", type=int, choices=(1, 2, 4, 8), default=4, help="of LMS")

    command = commands.add_parser("export", help=f"write {PUBLIC_KEYS} for keys that you bring")
    command.set_defaults(run=export)
    command.add_argument("keys", type=Path)

    command = commands.add_parser("sign", help="turn an application's binary into an image")
    command.set_defaults(run=sign)
    for name in ("keys", "application", "image"):
        command.add_argument(name, type=Path)
    command.add_argument("--version", type=int, required=True)
    command.add_argument("--slot-bytes", type=int, default=image_format.SLOT_BYTES)
    return parser


def main(arguments: list[str]) -> int:
    options = _parser().parse_args(arguments)
    try:
        options.run(options)
    except HarnessError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        print(f"error: {error.filename or 'cannot write'}: {error.strerror}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

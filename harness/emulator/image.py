"""A linked ELF: its memory, symbols and instructions."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path

from elftools.common.exceptions import ELFError
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from harness.emulator.cores import CORTEX_M4, Core
from harness.emulator.decode import Form, Instruction
from harness.host.errors import Fault, HarnessError

_SECTION_WRITABLE = 1
_SECTION_ALLOCATED = 2
_SECTION_CODE = 4
_END_OF_FLASH = 0x1000_0000  # where the STM32s' RAM on the code bus starts


@dataclass(frozen=True)
class Symbol:
    name: str
    address: int
    size: int
    is_function: bool
    source: str = ""  # the file of a static symbol


@dataclass(frozen=True)
class Section:
    address: int
    data: bytes
    writable: bool
    is_code: bool
    copied: bool = False  # start-up code brings it here from another address

    @property
    def in_flash(self) -> bool:
        return not (self.writable or self.copied or self.address >= _END_OF_FLASH)


class Image:
    def __init__(self, path: Path, core: Core = CORTEX_M4) -> None:
        self.path = path
        self.core = core
        self.sections: list[Section] = []
        self.symbols: dict[str, Symbol] = {}
        self.functions: list[Symbol] = []  # in address order
        self._namesakes: dict[str, dict[int, Symbol]] = defaultdict(dict)  # by address
        self._modes: dict[int, str] = {}  # the marks $t, $a and $d, without the $
        self._decoded: dict[int, Instruction] = {}
        try:
            with path.open("rb") as stream:
                if stream.read(4) != b"\x7fELF":
                    raise HarnessError(f"{path} is not an ELF file")
                self._load(ELFFile(stream))
        except OSError as error:
            raise HarnessError(f"cannot read {path}: {error.strerror}") from error
        except ELFError as error:
            raise HarnessError(f"{path} is not a complete ELF file: {error}") from error
        self.functions.sort(key=lambda function: (function.address, function.size))
        self.functions = [f for f in self.functions if f.size or not self._lies_inside_another(f)]
        self.flash_ranges = [(s.address, len(s.data)) for s in self.sections if s.in_flash]
        self._function_starts = [function.address for function in self.functions]

    def symbol(self, name: str) -> Symbol:
        """Of several with one name, the global one; a `label` names any of them."""
        if name not in self.symbols:
            close = get_close_matches(name, self.symbols)
            hint = f"; did you mean {' or '.join(close)}?" if close else ""
            raise HarnessError(f"{self.path} has no symbol {name}{hint}")
        return self.symbols[name]

    def namesakes(self, name: str) -> list[Symbol]:
        return list(self._namesakes.get(name, {}).values())

    def label(self, symbol: Symbol) -> str:
        """Its name, with its address if the name alone is ambiguous."""
        shared = len(self._namesakes[symbol.name]) > 1
        return f"{symbol.name}@{symbol.address:#x}" if shared else symbol.name

    def function_at(self, address: int) -> Symbol | None:
        index = bisect_right(self._function_starts, address) - 1
        if index < 0:
            return None
        function = self.functions[index]
        return function if not function.size or address < function.address + function.size else None

    def name_at(self, address: int) -> str:
        function = self.function_at(address)
        return self.label(function) if function else "(no symbol)"

    def mode_at(self, address: int) -> str:
        """What the assembler put there: "t" for Thumb, "a" for ARM code, "d" for data."""
        return self._modes.get(max((at for at in self._modes if at <= address), default=-1), "t")

    def describe(self, address: int) -> str:
        function = self.function_at(address)
        return f"{function.name}+{address - function.address:#x}" if function else f"{address:#x}"

    def read(self, address: int, size: int) -> bytes:
        for section in self.sections:
            if 0 <= (start := address - section.address) < len(section.data):
                return section.data[start : start + size]
        raise Fault(f"{address:#x} lies outside {self.path}")

    def instruction(self, address: int) -> Instruction:
        if address not in self._decoded:
            self._decoded[address] = self.core.decode(self.read(address, 4), address)
        return self._decoded[address]

    def form_at(self, address: int) -> Form:
        return self.core.form_of(self.read(address, 4), address)

    def instructions(self, function: Symbol) -> Iterator[Instruction]:
        """A function's instructions in address order, without its literal pools."""
        return map(self.instruction, self._instruction_addresses(function))

    def reachable(self, name: str) -> set[Symbol]:
        """A function and all that it reaches by direct branches."""
        found, pending = set(), [self.symbol(name)]
        while pending:
            found.add(function := pending.pop())
            targets = {
                (address + offset) % 2**32
                for address in self._instruction_addresses(function)
                if (offset := self.form_at(address).branch_offset) is not None
            }
            pending += {f for f in map(self.function_at, targets) if f and f not in found}
        return found

    def code_bytes(self, name: str) -> int:
        """The size of `reachable(name)`, literal pools included and tables not."""
        return sum(dict({(f.address, f.size) for f in self.reachable(name)}).values())

    def patched(self, address: int, code: bytes) -> "Image":
        """A copy with other bytes at an address."""
        image = copy(self)
        image.sections = list(self.sections)
        image._decoded = {
            at: i for at, i in self._decoded.items() if not -4 < at - address < len(code)
        }
        for number, section in enumerate(self.sections):
            if 0 <= (start := address - section.address) < len(section.data):
                data = section.data[:start] + code + section.data[start + len(code) :]
                image.sections[number] = replace(section, data=data)
        return image

    def _instruction_addresses(self, function: Symbol) -> Iterator[int]:
        address, mode = function.address, "t"
        while address < function.address + function.size:
            mode = self._modes.get(address, mode)
            if mode == "d":
                address += 1
            else:
                yield address
                address += self.core.size_of(self.read(address, 2))

    def _lies_inside_another(self, entry: Symbol) -> bool:
        return any(f.address < entry.address < f.address + f.size for f in self.functions)

    def _load(self, elf: ELFFile) -> None:
        if elf["e_machine"] != self.core.elf_machine or not elf.little_endian:
            raise HarnessError(
                f"{self.path} is for {elf.get_machine_arch()}, not {self.core.family}"
            )
        if elf["e_type"] != "ET_EXEC":
            raise HarnessError(f"{self.path} is not a linked executable: link it first")
        moved = [s for s in elf.iter_segments("PT_LOAD") if s["p_paddr"] != s["p_vaddr"]]
        for section in elf.iter_sections():
            flags = section["sh_flags"]
            if flags & _SECTION_ALLOCATED and section["sh_size"]:
                writable, is_code = bool(flags & _SECTION_WRITABLE), bool(flags & _SECTION_CODE)
                copied = any(segment.section_in_segment(section) for segment in moved)
                self.sections.append(
                    Section(section["sh_addr"], section.data(), writable, is_code, copied)
                )
            if isinstance(section, SymbolTableSection):
                self._load_symbols(section)

    def _load_symbols(self, table: SymbolTableSection) -> None:
        source = ""
        for entry in table.iter_symbols():
            kind, address = entry["st_info"]["type"], entry["st_value"]
            if kind == "STT_FILE":
                source = entry.name
            if kind in ("STT_FILE", "STT_SECTION") or entry["st_shndx"] == "SHN_UNDEF":
                continue
            if entry.name.startswith("$"):
                self._modes[address] = entry.name[1:2]
                continue
            is_function = kind == "STT_FUNC"
            address &= ~int(is_function)
            is_static = entry["st_info"]["bind"] == "STB_LOCAL"
            symbol = Symbol(entry.name, address, entry["st_size"], is_function, source * is_static)
            self._namesakes[entry.name][address] = symbol
            self.symbols[entry.name] = symbol  # globals come last in the table, so they win
            if is_function:
                self.functions.append(symbol)
        for namesakes in self._namesakes.values():
            if len(namesakes) > 1:
                self.symbols |= {self.label(symbol): symbol for symbol in namesakes.values()}

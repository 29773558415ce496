"""The card's count of attempts over the STM32F4's driver, on a mock of the flash in RM0090."""

import random
import unittest

from harness.emulator.machine import Machine
from harness.host.paths import ROOT
from tests.support import link

FIRMWARE = ROOT / "harness/firmware"
SOURCES = ROOT / "examples/pairing/attempts.c", FIRMWARE / "boards/stm32f4discovery/storage.c"

SECTOR_11, WORDS, ERASED = 0x080E0000, 1024, 2**32 - 1
INTERFACE, ACR, KEYR, SR, CR = 0x40023000, 0xC00, 0xC04, 0xC0C, 0xC10
LOCK, STRT, PG, SER, X32, BSY, WRPERR = 1 << 31, 1 << 16, 1, 2, 2 << 8, 1 << 16, 1 << 4
DCEN, DCRST, ACCESS = 1 << 10, 1 << 12, 0x705


class Flash:
    """After `power` operations the next one is left half done, and the later ones do nothing."""

    def __init__(self, image, words=(ERASED,) * WORDS):
        self.words, self.cache, self.erases = list(words), {}, 0
        self.registers, self.keys, self.busy = {ACR: ACCESS, SR: 0, CR: LOCK}, [], 0
        self.power, self.protected, self.noise = 10**9, False, random.Random(0)
        self.machine = Machine(image, traced=False)
        self.machine.emulator.mmio_map(INTERFACE, 0x1000, self.read, None, self.write, None)
        self.machine.emulator.mmio_map(SECTOR_11, 4 * WORDS, self.load, None, self.store, None)

    def call(self, name):
        value = self.machine.call(f"attempts_{name}").value
        assert (self.registers[CR], self.registers[ACR], self.busy) == (LOCK, ACCESS, 0)
        return value

    def read(self, _emulator, offset, _size, _):
        if offset == SR and self.busy:
            self.busy -= 1
            return BSY
        return self.registers[offset]

    def write(self, _emulator, offset, _size, value, _):
        if offset == KEYR:
            self.keys = [*self.keys[-1:], value]
            if self.keys == [0x45670123, 0xCDEF89AB]:
                self.registers[CR] &= ~LOCK
        elif offset == SR:
            self.registers[SR] &= ~value
        elif offset == ACR:
            if value & DCRST and not self.registers[ACR] & DCEN:
                self.cache.clear()
            self.registers[ACR] = value
        elif not self.registers[CR] & LOCK:
            self.registers[CR] = value & ~STRT
            if value == STRT | SER | 11 << 3 | X32:
                self.erases += 1
                self.operate(dict.fromkeys(range(WORDS), ERASED))

    def load(self, _emulator, offset, _size, _):
        return self.cache.setdefault(offset // 4, self.words[offset // 4])

    def store(self, _emulator, offset, size, value, _):
        if (self.registers[CR], size) == (PG | X32, 4):
            self.cache[offset // 4] = value
            self.operate({offset // 4: self.words[offset // 4] & value})

    def operate(self, wanted):
        self.busy, self.power = 3, self.power - 1
        if self.protected:
            self.registers[SR] |= WRPERR
        elif self.power >= -1:
            for at, value in wanted.items():
                done = ERASED if self.power >= 0 else self.noise.getrandbits(32)
                self.words[at] ^= (self.words[at] ^ value) & done


class Attempts(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        kept = "-Wl,--undefined=attempts_spend,--undefined=attempts_forgive"
        flags = "-O2", f"-I{FIRMWARE}", kept, f"-Wl,--defsym=storage_words={SECTOR_11}"
        cls.image = link(*SOURCES, flags=flags, entry="attempts_left")

    def spend_all(self, flash):
        return [flash.call("spend") for _ in range(4)].count(True)

    def test_three_attempts_from_any_flash_that_holds_none(self):
        for erased, erases in ((WORDS, 0), (64, 0), (63, 1), (0, 1)):
            flash = Flash(self.image, [0] * (WORDS - erased) + [ERASED] * erased)
            self.assertEqual((self.spend_all(flash), flash.erases), (3, erases))
            after_reset = Flash(self.image, flash.words)
            self.assertEqual(after_reset.call("left"), 0)
            self.assertTrue(after_reset.call("forgive"))
            self.assertEqual(self.spend_all(after_reset), 3)

    def test_a_cut_in_any_operation_neither_gives_an_attempt_nor_takes_one(self):
        for power in range(4):
            flash = Flash(self.image, [0] * WORDS)
            flash.power = power
            answered = self.spend_all(flash)
            self.assertEqual(answered, max(power - 1, 0))
            self.assertEqual(self.spend_all(Flash(self.image, flash.words)), 3 - answered)

    def test_flash_that_cut_writes_have_filled_is_not_erased_while_it_holds_an_attempt(self):
        flash = Flash(self.image)
        flash.call("spend")
        full = Flash(self.image, flash.words[:1] + [ERASED - 2] * (WORDS - 1))
        self.assertEqual((self.spend_all(full), full.erases, full.call("left")), (0, 0, 2))

    def test_protected_flash_allows_no_attempt_and_its_error_does_not_stick(self):
        flash = Flash(self.image)
        flash.protected = True
        self.assertEqual(self.spend_all(flash), 0)
        flash.protected = False
        self.assertEqual(self.spend_all(flash), 3)

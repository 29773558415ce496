"""An example's firmware under QEMU, and a line to it that damages messages."""

import time
from contextlib import contextmanager

from serial import Serial

from examples.handshake.emulate import emulated_port
from examples.handshake.host import Link
from harness.host import firmware

PATIENCE = 20  # a busy machine is no failure


def flip(digit):
    """Changes the top bit of one hexadecimal digit, counted from the end of the line."""
    return lambda line: line[:~digit] + b"%x" % (int(chr(line[~digit]), 16) ^ 8) + line[-digit:]


def overwrite(first, digits):
    return lambda line: line[:first] + digits + line[first + len(digits) :]


class FaultyLink(Link):
    """Damages one named message in one direction, and keeps what the device says."""

    def __init__(self, port, direction, name, damage):
        super().__init__(port, PATIENCE)
        self.target, self.damage, self.heard = (direction, name.encode()), damage, []

    def passing(self, direction, line):
        return self.damage(line) if (direction, line.split(b" ")[0]) == self.target else line

    def write(self, line):
        super().write(self.passing("to device", line))

    def read(self, deadline):
        self.heard.append(super().read(deadline))
        return self.passing("to host", self.heard[-1])

    def device_error(self):
        deadline = time.monotonic() + PATIENCE
        while not self.heard[-1].startswith(b"error ") and time.monotonic() < deadline:
            self.read(deadline)
        return self.heard[-1].decode()


@contextmanager
def connected(sources, platform="mps2-an386", **settings):
    elf = firmware.build(*sources, platform=platform, **settings)
    with emulated_port(elf, platform) as name, Serial(name) as port:
        yield port

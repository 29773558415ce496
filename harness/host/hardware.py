"""Finds a board, flashes it through OpenOCD, and reads its serial port."""

import subprocess
import termios
from dataclasses import dataclass
from pathlib import Path

import serial
from serial.tools import list_ports

from harness.host.boards import Hardware
from harness.host.errors import Fault, HarnessError
from harness.host.firmware import read_lines

USB_DEVICES = Path("/sys/bus/usb/devices")

_OPENOCD_SECONDS = 60
_MOST_SECONDS = 1800  # the speed program of ref takes minutes at 24 MHz
_NO_SERVERS = "gdb_port disabled; tcl_port disabled; telnet_port disabled"


@dataclass(frozen=True)
class Connection:
    hardware: Hardware
    port: str
    openocd: str = "openocd"

    def run(self, elf: Path, seconds: float = 180) -> list[str]:
        """The lines that the firmware prints."""
        try:
            with serial.Serial(self.port, self.hardware.baud, timeout=0.1) as uart:
                # The core stays halted in between, so no output of the old firmware is read.
                self._openocd(f"program {{{elf}}} verify exit")
                uart.reset_input_buffer()
                self._openocd("init; reset run; exit")
                return read_lines(
                    lambda: uart.read(max(uart.in_waiting, 1)), elf, seconds, _MOST_SECONDS
                )
        except OSError as error:
            raise HarnessError(f"cannot read the serial port {self.port}: {error}") from error
        except termios.error as error:
            raise HarnessError(
                f"lost the serial port {self.port}: {error.args[-1]}; was the adapter unplugged?"
            ) from error
        except Fault as fault:
            hint = f"; {self.port} should be {self.hardware.wiring}"
            raise Fault(f"{fault}{hint * ('printed nothing' in str(fault))}") from None

    def _openocd(self, script: str) -> None:
        command = [self.openocd, "-c", _NO_SERVERS, "-f", self.hardware.openocd, "-c", script]
        try:
            done = subprocess.run(
                command,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                timeout=_OPENOCD_SECONDS,
            )
        except OSError as error:
            raise HarnessError(
                f"cannot start {self.openocd}: {error.strerror}. "
                "On Debian or Ubuntu, run: sudo apt-get install openocd"
            ) from error
        except subprocess.TimeoutExpired as error:
            raise HarnessError(f"OpenOCD did not finish within {_OPENOCD_SECONDS} s") from error
        if done.returncode:
            ending = "\n".join(done.stderr.strip().splitlines()[-6:])
            raise HarnessError(f"OpenOCD failed at `{script}`:\n{ending}")


def find_port(hardware: Hardware, usb_devices: Path = USB_DEVICES) -> str | None:
    """The one USB serial adapter beside the board's probe, or None if no probe is plugged in."""
    plugged_in = {
        f"{vendor.read_text().strip()}:{vendor.with_name('idProduct').read_text().strip()}"
        for vendor in usb_devices.glob("*/idVendor")
    }
    if plugged_in.isdisjoint(hardware.probes):
        return None
    adapters = [
        port.device
        for port in list_ports.comports()
        if port.vid and f"{port.vid:04x}:{port.pid:04x}" not in hardware.probes
    ]
    if len(adapters) != 1:
        found = (
            f"several serial adapters ({' '.join(adapters)})" if adapters else "no serial adapter"
        )
        raise HarnessError(
            f"found the board and {found}: connect {hardware.wiring}, and name it with SERIAL=port"
        )
    return adapters[0]

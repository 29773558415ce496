//! The console, the exit, and a file of records for rust_stack.py.

use core::arch::asm;
use core::fmt::{self, Write};
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const SYS_OPEN: usize = 0x01;
const SYS_WRITEC: usize = 0x03;
const SYS_WRITE: usize = 0x05;
const SYS_EXIT: usize = 0x18;
const APPLICATION_EXIT: usize = 0x20026;
const WRITE_BINARY: usize = 5;

static RECORDS: AtomicUsize = AtomicUsize::new(0);

fn semihost(mut operation: usize, argument: usize) -> usize {
    unsafe { asm!("bkpt 0xab", inout("r0") operation, in("r1") argument) };
    operation
}

pub struct Console;

impl Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.as_bytes() {
            semihost(SYS_WRITEC, core::ptr::from_ref(byte) as usize);
        }
        Ok(())
    }
}

pub fn exit(last_line: fmt::Arguments) -> ! {
    let _ = writeln!(Console, "{last_line}");
    loop {
        semihost(SYS_EXIT, APPLICATION_EXIT);
    }
}

pub fn open_records() {
    let name = c"records";
    let arguments = [name.as_ptr() as usize, WRITE_BINARY, name.count_bytes()];
    RECORDS.store(semihost(SYS_OPEN, arguments.as_ptr() as usize), Relaxed);
}

/// Writes the kind and the value, each after its length. QEMU reads the value where it lies.
pub fn record<T: ?Sized>(kind: &str, value: &T) {
    let write = |address: usize, len: usize| {
        for arguments in [[&raw const len as usize, size_of::<usize>()], [address, len]] {
            let arguments = [RECORDS.load(Relaxed), arguments[0], arguments[1]];
            semihost(SYS_WRITE, arguments.as_ptr() as usize);
        }
    };
    write(kind.as_ptr() as usize, kind.len());
    write(core::ptr::from_ref(value).cast::<u8>() as usize, size_of_val(value));
}

//! Runs every scheme on QEMU's Cortex-M4, and reports through semihosting.
#![no_std]
#![no_main]

mod answers;
mod depths;
mod leftovers;
mod semihosting;
mod stream;
mod watched;

use core::fmt::Write;
use core::panic::PanicInfo;

use semihosting::{Console, exit};

const CPACR: *mut u32 = 0xe000_ed88_usize as _;

#[used]
#[unsafe(link_section = ".vectors")]
static VECTORS: [extern "C" fn() -> !; 3] = [reset, fault, fault];

#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    unsafe { CPACR.write_volatile(0xf << 20) };
    run()
}

/// Apart from `reset`, whose first instructions must not need the FPU.
#[inline(never)]
fn run() -> ! {
    answers::all(&mut |line| writeln!(Console, "{line}").unwrap());
    semihosting::open_records();
    leftovers::all();
    depths::all().unwrap();
    exit(format_args!("done"))
}

extern "C" fn fault() -> ! {
    exit(format_args!("HardFault"))
}

#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    exit(format_args!("{info}"))
}

//! Runs code on a painted stack of its own, which is recorded from another so that nothing on it is
//! overwritten first.

use core::arch::asm;

use crate::semihosting::record;

const BOTTOM: usize = 0x2020_0000;
const TOP: usize = BOTTOM + 192 * 1024;
const RECORDER_TOP: usize = BOTTOM - 4096;
const PAINT: u8 = 0xa5;

/// Calls `function` with the old stack pointer and `argument`.
#[inline(always)]
fn on_stack(top: usize, function: extern "C" fn(usize, usize), argument: usize) {
    unsafe {
        asm!(
            "mov r0, sp", "mov r4, sp", "mov sp, r2", "blx r3", "mov sp, r4",
            in("r1") argument, in("r2") top, in("r3") function, out("r4") _, clobber_abi("C"),
        )
    }
}

extern "C" fn record_below(end: usize, _: usize) {
    record("stack", unsafe { core::slice::from_raw_parts(BOTTOM as *const u8, end - BOTTOM) });
}

/// Records what lies below the caller, before a later call overwrites it.
#[inline(always)]
pub fn dead_stack() {
    on_stack(RECORDER_TOP, record_below, 0);
}

/// Starts a case, runs `work`, and records the whole stack that it ran on.
pub fn case(kind: &str, name: &str, mut work: &mut dyn FnMut()) {
    extern "C" fn run(_: usize, work: usize) {
        unsafe { (*(work as *mut &mut dyn FnMut()))() }
    }
    record(kind, name);
    unsafe { (BOTTOM as *mut u8).write_bytes(PAINT, TOP - BOTTOM) };
    on_stack(TOP, run, &raw mut work as usize);
    record_below(TOP, 0);
}

//! The little that Rust itself does to secret bytes. Each works a byte at a time, since wider loads
//! would stay in registers, and wipes its frame, where a debug build keeps those bytes.

use core::hint::black_box;

use crate::{Error, with_wiped_stack};

/// More than the loops below take in a debug build.
const FRAME_BYTES: usize = 256;

/// Fewer bytes than these may well be blank, or repeat a word, by chance or by choice.
pub(crate) const SHORTEST_KEY: usize = 16;

fn load(byte: &u8) -> u8 {
    // SAFETY: it is a reference.
    unsafe { core::ptr::read_volatile(byte) }
}

/// In constant time: the optimizer cannot see the difference so far, so it cannot stop early.
fn all_equal(bytes: &[u8], other: impl Fn(usize) -> u8) -> bool {
    with_wiped_stack::<FRAME_BYTES, _>(|| {
        let mut difference = 0;
        for (at, byte) in bytes.iter().enumerate() {
            difference = black_box(difference | (load(byte) ^ other(at)));
        }
        difference == 0
    })
}

pub(crate) fn equal<const N: usize>(a: &[u8; N], b: &[u8; N]) -> bool {
    all_equal(a, |at| load(&b[at]))
}

pub(crate) fn is_one_repeated_word(bytes: &[u8]) -> bool {
    all_equal(bytes, |at| load(&bytes[at % 4]))
}

/// Gives `error` if all bytes are 0x00 or all are 0xFF, as when wiped or in erased flash.
pub(crate) fn refuse_blank(key: &[u8], error: Error) -> Result<(), Error> {
    if all_equal(key, |_| 0x00) | all_equal(key, |_| 0xff) { Err(error) } else { Ok(()) }
}

/// Fills `out` from the start of `bytes`.
pub(crate) fn copy(out: &mut [u8], bytes: &[u8]) {
    with_wiped_stack::<FRAME_BYTES, _>(|| {
        for (at, byte) in out.iter_mut().enumerate() {
            *byte = load(&bytes[at]);
        }
    })
}

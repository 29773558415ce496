use core::convert::Infallible;

use thumbkem::rand_core::{TryCryptoRng, TryRng, utils};
use thumbkem::shake128;

/// A repeatable random source: SHAKE128 of a label.
pub struct Stream {
    bytes: [u8; 2048],
    used: usize,
}

impl Stream {
    pub fn new(label: &str) -> Self {
        let mut bytes = [0; 2048];
        shake128(label, &mut bytes);
        Self { bytes, used: 0 }
    }

    pub fn bytes<const N: usize>(&mut self) -> [u8; N] {
        let mut out = [0; N];
        let Ok(()) = self.try_fill_bytes(&mut out);
        out
    }
}

impl TryRng for Stream {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    /// As many generators do, it leaves its last block on the stack: here at the far end of the 512
    /// bytes that the manual allows.
    fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), Infallible> {
        let mut block = [0; 512];
        for piece in out.chunks_mut(64) {
            block[..64].copy_from_slice(&self.bytes[self.used..][..64]);
            piece.copy_from_slice(&core::hint::black_box(&block)[..piece.len()]);
            self.used += piece.len();
        }
        Ok(())
    }
}

impl TryCryptoRng for Stream {}

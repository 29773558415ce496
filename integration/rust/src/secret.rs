use core::fmt;

use rand_core::TryCryptoRng;

use crate::slot::Bytes;
use crate::{Error, Slot, random, secret_ops, sys};

/// Bytes that lie in a [`Slot`], compare in constant time, and are never printed.
#[repr(transparent)]
pub struct Secret<const N: usize>(pub(crate) [u8; N]);

// SAFETY: only bytes.
unsafe impl<const N: usize> Bytes for Secret<N> {}

impl<const N: usize> Secret<N> {
    pub(crate) const ZERO: Self = Self([0; N]);

    /// Draws one from `rng`.
    pub fn random<'a, R: TryCryptoRng + ?Sized>(
        rng: &mut R,
        slot: &'a mut Slot<Self>,
    ) -> Result<&'a Self, Error> {
        Ok(slot.fill(|secret| random::draw(rng, &mut secret.0))?)
    }

    /// Lets `read` write one, such as a key from external flash or a password from a keypad. One
    /// of 16 bytes or more that is left blank gives [`Error::SecretKey`].
    pub fn read_with<E: From<Error>>(
        read: impl FnOnce(&mut [u8; N]) -> Result<(), E>,
        slot: &mut Slot<Self>,
    ) -> Result<&Self, E> {
        Ok(slot.fill(|secret| -> Result<(), E> {
            read(&mut secret.0)?;
            if N >= secret_ops::SHORTEST_KEY {
                secret_ops::refuse_blank(&secret.0, Error::SecretKey)?;
            }
            Ok(())
        })?)
    }

    /// The secret itself. A copy that you make of it is yours to wipe.
    pub const fn as_bytes(&self) -> &[u8; N] {
        &self.0
    }

    pub(crate) fn wipe(&mut self) {
        // SAFETY: the pointer is to N bytes.
        unsafe { sys::tkem_wipe(self.0.as_mut_ptr().cast(), N) }
    }
}

impl<const N: usize> Drop for Secret<N> {
    fn drop(&mut self) {
        self.wipe();
    }
}

impl<const N: usize> AsRef<[u8]> for Secret<N> {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl<const N: usize> PartialEq for Secret<N> {
    fn eq(&self, other: &Self) -> bool {
        secret_ops::equal(&self.0, &other.0)
    }
}

impl<const N: usize> Eq for Secret<N> {}

impl<const N: usize> fmt::Debug for Secret<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

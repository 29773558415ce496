//! X25519 (RFC 7748).

use rand_core::TryCryptoRng;

use crate::error::{Error, check};
use crate::sys::{self, x25519 as c};
use crate::{Secret, Slot, random};

/// Derive keys from it together with both public keys, as with [`crate::hkdf_sha256`].
pub type SharedSecret = Secret<{ c::SS_BYTES }>;

public_key!(
    /// The public key. Any 32 bytes are one, unless they are blank.
    PublicKey,
    c::PK_BYTES
);

secret_bytes!(
    /// The secret key. Any 32 bytes are one, unless they are blank.
    SecretKey,
    c::SK_BYTES
);

/// Makes a key pair.
pub fn keygen<'a, R: TryCryptoRng + ?Sized>(
    rng: &mut R,
    slot: &'a mut Slot<SecretKey>,
) -> Result<(&'a SecretKey, PublicKey), Error> {
    let key = slot.fill(|key| random::draw(rng, &mut key.0.0))?;
    Ok((key, key.public_key()?))
}

impl SecretKey {
    /// Derives its public key.
    pub fn public_key(&self) -> Result<PublicKey, Error> {
        let mut key = PublicKey([0; c::PK_BYTES]);
        // SAFETY: only references.
        check(unsafe { c::public_key(&mut key.0, self.as_bytes()) })?;
        Ok(key)
    }

    /// Gives [`Error::PublicKey`] if the result is all zero, as it is for a peer of low order.
    pub fn diffie_hellman<'a>(
        &self,
        peer: &PublicKey,
        slot: &'a mut Slot<SharedSecret>,
    ) -> Result<&'a SharedSecret, Error> {
        Ok(slot.fill(|secret| {
            // SAFETY: only references.
            check(unsafe { sys::tkem_x25519(&mut secret.0, self.as_bytes(), &peer.0) })
        })?)
    }
}

/// Whether every secret key gives zero with it. The points of the curve and its twist whose order
/// divides 8 have u = 0, 1, -1 or one of two other values, and p + 0 and p + 1 fit 255 bits too.
pub(crate) fn has_low_order(point: &[u8; c::PK_BYTES]) -> bool {
    const P_HIGH: u128 = u128::MAX >> 1;
    const P_LOW: u128 = u128::MAX - 18;
    let half = |at: usize| u128::from_le_bytes(core::array::from_fn(|n| point[at + n]));
    match (half(16) & P_HIGH, half(0)) {
        (0, low) => low <= 1,
        (P_HIGH, low) => low.abs_diff(P_LOW) <= 1,
        (0x00b8495f16056286fdb1329ceb8d09da, 0x6ac49ff1fae35616aeb8413b7c7aebe0) => true,
        (0x57119fd0dd4e22d8868e1c58c45c4404, 0x5bef839c55b1d0b1248c50a3bc959c5f) => true,
        _ => false,
    }
}

//! X-Wing (draft-connolly-cfrg-xwing-kem), a hybrid whose shared secret is ready for use as a key.

use rand_core::TryCryptoRng;

use crate::error::{Error, check};
use crate::random::with_rng;
use crate::sys::xwing as c;
use crate::{Secret, Slot, mlkem768, secret_ops};

/// The size of a seed, which is also the encoding of the secret key.
pub const SEED_BYTES: usize = c::DK_BYTES;

kem_items!(XWing, check_ek);
hybrid_key!();
infallible_decapsulation!(XWing);
expanded_decapsulation_key!();

fn check_ek(key: &[u8; c::EK_BYTES]) -> Result<(), Error> {
    mlkem768::check_ek(key.first_chunk().expect("ML-KEM's key comes first"))
}

impl DecapsulationKey {
    /// Copies the draft's encoding, and derives the public key. A blank key gives
    /// [`Error::SecretKey`].
    pub fn from_bytes<'a>(bytes: &[u8], slot: &'a mut Slot<Self>) -> Result<&'a Self, Error> {
        Ok(slot.fill(|key| key.derive(bytes.try_into()?))?)
    }
}

//! Ed25519 (RFC 8032), in its pure form.

use rand_core::TryCryptoRng;

use crate::error::{Error, check};
use crate::random::with_rng;
use crate::sys::ed25519 as c;
use crate::{Secret, Slot};

/// The size of a seed, which is also the encoding of the secret key.
pub const SEED_BYTES: usize = c::SEED_BYTES;

secret_bytes!(
    /// The secret key. Any 32 bytes are one, unless they are blank.
    SigningKey,
    c::SK_BYTES
);

signature_keygen!(check_pk);
expanded_signing_key!();
plain_verifier!();
keypair_trait!();

/// Refuses a key that no signature could satisfy.
fn check_pk(key: &[u8; c::PK_BYTES]) -> Result<(), Error> {
    // SAFETY: only references.
    check(unsafe { c::check_pk(key) })
}

impl SigningKey {
    /// Derives its public key.
    pub fn verifying_key(&self) -> VerifyingKey {
        let (mut public, mut copy) = (VerifyingKey([0; c::PK_BYTES]), Secret::ZERO);
        // SAFETY: only references.
        unsafe { c::keygen_derand(&mut public.0, &mut copy.0, self.as_bytes()) };
        public
    }

    /// Signs, deterministically. Gives [`Error::Argument`] if the message changes meanwhile, as one
    /// in mapped flash can.
    pub fn sign(&self, message: &[u8]) -> Result<Signature, Error> {
        let mut out = Signature([0; c::SIG_BYTES]);
        // SAFETY: references and a slice.
        check(unsafe { c::sign(&mut out.0, message.as_ptr(), message.len(), self.as_bytes()) })?;
        Ok(out)
    }
}

impl ExpandedSigningKey {
    /// The same signature as [`SigningKey::sign`] gives.
    pub fn try_sign(&self, message: &[u8]) -> Result<Signature, Error> {
        let mut out = Signature([0; c::SIG_BYTES]);
        // SAFETY: references and a slice.
        check(unsafe { c::sign_expanded(&mut out.0, message.as_ptr(), message.len(), &self.0) })?;
        Ok(out)
    }
}

#[cfg(feature = "signature")]
impl signature::Signer<Signature> for SigningKey {
    fn try_sign(&self, message: &[u8]) -> signature::Result<Signature> {
        Ok(self.sign(message)?)
    }
}

#[cfg(feature = "signature")]
impl signature::Signer<Signature> for ExpandedSigningKey {
    fn try_sign(&self, message: &[u8]) -> signature::Result<Signature> {
        Ok(self.try_sign(message)?)
    }
}

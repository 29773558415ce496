//! HMAC (RFC 2104) and HKDF (RFC 5869) on SHA-256.

use crate::error::{Error, check};
use crate::slot::Bytes;
use crate::sys::{self, hmac_sha256 as c};
use crate::{Destination, Secret, Slot, secret_ops};

const PRK_BYTES: usize = sys::TKEM_HKDF_SHA256_PRK_BYTES;

/// HMAC-SHA-256 of a message. To check one, use [`hmac_sha256_verify`].
pub fn hmac_sha256(key: &[u8], message: &[u8]) -> [u8; c::BYTES] {
    let mut mac = [0; c::BYTES];
    // SAFETY: a reference and slices.
    unsafe {
        sys::tkem_hmac_sha256(&mut mac, key.as_ptr(), key.len(), message.as_ptr(), message.len())
    };
    mac
}

/// Compares in constant time, and gives [`Error::Signature`] unless `mac` is right and whole.
pub fn hmac_sha256_verify(key: &[u8], message: &[u8], mac: &[u8]) -> Result<(), Error> {
    let mac = mac.try_into().map_err(|_| Error::Signature)?;
    // SAFETY: a reference and slices.
    check(unsafe { c::verify(mac, key.as_ptr(), key.len(), message.as_ptr(), message.len()) })
}

/// HMAC-SHA-256 of a message in pieces. Ending the message wipes the key, and ending it again gives
/// [`Error::SecretKey`].
pub struct HmacSha256(c::state);

// SAFETY: only bytes.
unsafe impl Bytes for HmacSha256 {}

opaque_debug!(HmacSha256);

impl HmacSha256 {
    /// Starts a message.
    pub fn new<'a>(key: &[u8], slot: &'a mut Slot<Self>) -> &'a mut Self {
        slot.set(|mac| {
            // SAFETY: a reference and a slice.
            unsafe { c::init(&mut mac.0, key.as_ptr(), key.len()) }
        })
    }

    /// A copy that goes its own way. One of a new state saves hashing the key again.
    pub fn fork<'a>(&self, slot: &'a mut Slot<Self>) -> &'a mut Self {
        slot.set(|mac| secret_ops::copy(&mut mac.0.0.0, &self.0.0.0))
    }

    /// Appends to the message.
    pub fn update(&mut self, piece: impl AsRef<[u8]>) {
        let piece = piece.as_ref();
        // SAFETY: a reference and a slice.
        unsafe { c::update(&mut self.0, piece.as_ptr(), piece.len()) }
    }

    /// Ends the message.
    pub fn finalize(&mut self) -> Result<[u8; c::BYTES], Error> {
        Ok(self.finalize_secret(&mut Slot::empty())?.0)
    }

    /// The same for a result that is a secret.
    pub fn finalize_secret<'a>(
        &mut self,
        slot: &'a mut Slot<Secret<{ c::BYTES }>>,
    ) -> Result<&'a Secret<{ c::BYTES }>, Error> {
        // SAFETY: only references.
        Ok(slot.fill(|mac| check(unsafe { c::r#final(&mut self.0, &mut mac.0) }))?)
    }

    /// Ends the message, and compares as [`hmac_sha256_verify`] does.
    pub fn verify(&mut self, mac: &[u8]) -> Result<(), Error> {
        let slot = &mut Slot::empty();
        let right = self.finalize_secret(slot)?;
        let matches = mac.try_into().is_ok_and(|mac| secret_ops::equal(mac, &right.0));
        matches.then_some(()).ok_or(Error::Signature)
    }
}

/// HKDF-Extract.
pub fn hkdf_sha256_extract<'a>(
    salt: &[u8],
    ikm: &[u8],
    slot: &'a mut Slot<Secret<PRK_BYTES>>,
) -> &'a Secret<PRK_BYTES> {
    slot.set(|prk| {
        let (prk, key, text) = (&mut prk.0, salt.as_ptr(), ikm.as_ptr());
        // SAFETY: a reference and slices.
        unsafe { sys::tkem_hkdf_sha256_extract(prk, key, salt.len(), text, ikm.len()) }
    })
}

/// HKDF-Expand. Gives [`Error::Argument`] if `out` has more than 8,160 bytes.
pub fn hkdf_sha256_expand<'a, D: Destination + ?Sized>(
    prk: &[u8; PRK_BYTES],
    info: &[u8],
    out: &'a mut D,
) -> Result<D::Filled<'a>, Error> {
    out.fill_with(|out| {
        let (bytes, label) = (out.as_mut_ptr(), info.as_ptr());
        // SAFETY: a reference and slices.
        check(unsafe { sys::tkem_hkdf_sha256_expand(bytes, out.len(), prk, label, info.len()) })
    })
}

/// HKDF-Extract and then HKDF-Expand.
pub fn hkdf_sha256<'a, D: Destination + ?Sized>(
    salt: &[u8],
    ikm: &[u8],
    info: &[u8],
    out: &'a mut D,
) -> Result<D::Filled<'a>, Error> {
    hkdf_sha256_expand(hkdf_sha256_extract(salt, ikm, &mut Slot::empty()).as_bytes(), info, out)
}

//! SHA-2, SHA-3 and SHAKE. A state may hold a secret, so no call moves one, and dropping wipes it.

use crate::slot::infallible;
use crate::{Destination, Secret, Slot, sys};

/// What a hash and a SHAKE have in common. `$block` is the size of a block, as a type.
macro_rules! absorbing {
    ($name:ident, $title:literal, $state:ident, $init:path, $update:path, $block:ident) => {
        #[doc = concat!($title, " of a message in pieces.")]
        pub struct $name(pub(crate) sys::$state);

        impl $name {
            /// Starts a message.
            pub fn new() -> Self {
                let mut hash = Self(sys::$state::ZERO);
                // SAFETY: only references.
                unsafe { $init(&mut hash.0) };
                hash
            }

            /// Appends to the message.
            pub fn update(&mut self, piece: impl AsRef<[u8]>) {
                let piece = piece.as_ref();
                // SAFETY: a reference and a slice.
                unsafe { $update(&mut self.0, piece.as_ptr(), piece.len()) }
            }
        }

        impl Clone for $name {
            // Straight into the caller's place. A derived clone goes through frames of its own.
            #[inline(never)]
            fn clone(&self) -> Self {
                // SAFETY: a state owns nothing, so both copies may be dropped.
                unsafe { core::ptr::read(self) }
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::new()
            }
        }

        opaque_debug!($name);

        #[cfg(feature = "digest")]
        const _: () = {
            impl digest::Update for $name {
                fn update(&mut self, piece: &[u8]) {
                    self.update(piece);
                }
            }

            impl digest::Reset for $name {
                fn reset(&mut self) {
                    *self = Self::new();
                }
            }

            impl digest::common::BlockSizeUser for $name {
                type BlockSize = digest::consts::$block;
            }
        };
    };
}

macro_rules! hash {
    ($function:ident, $call:ident, $name:ident, $title:literal, $state:ident, $block:ident) => {
        #[doc = concat!($title, " of a message.")]
        pub fn $function(message: impl AsRef<[u8]>) -> [u8; sys::$function::BYTES] {
            let (message, mut out) = (message.as_ref(), [0; sys::$function::BYTES]);
            // SAFETY: a reference and a slice.
            unsafe { sys::$call(&mut out, message.as_ptr(), message.len()) };
            out
        }

        absorbing!($name, $title, $state, sys::$function::init, sys::$function::update, $block);

        impl $name {
            /// Ends the message, and starts the next.
            pub fn finalize(&mut self) -> [u8; sys::$function::BYTES] {
                let mut out = [0; sys::$function::BYTES];
                // SAFETY: only references.
                unsafe { sys::$function::r#final(&mut self.0, &mut out) };
                out
            }

            /// The same for a digest that is a secret.
            pub fn finalize_secret<'a>(
                &mut self,
                slot: &'a mut Slot<Secret<{ sys::$function::BYTES }>>,
            ) -> &'a Secret<{ sys::$function::BYTES }> {
                slot.set(|out| {
                    // SAFETY: only references.
                    unsafe { sys::$function::r#final(&mut self.0, &mut out.0) }
                })
            }
        }

        #[cfg(feature = "digest")]
        const _: () = {
            impl digest::HashMarker for $name {}

            impl digest::OutputSizeUser for $name {
                type OutputSize = digest::typenum::U<{ sys::$function::BYTES }>;
            }

            impl digest::FixedOutput for $name {
                fn finalize_into(mut self, out: &mut digest::Output<Self>) {
                    digest::FixedOutputReset::finalize_into_reset(&mut self, out);
                }
            }

            impl digest::FixedOutputReset for $name {
                fn finalize_into_reset(&mut self, out: &mut digest::Output<Self>) {
                    // SAFETY: only references.
                    unsafe { sys::$function::r#final(&mut self.0, out.as_mut()) };
                }
            }
        };
    };
}

hash!(sha224, tkem_sha224, Sha224, "SHA-224", tkem_sha256_state, U64);
hash!(sha256, tkem_sha256, Sha256, "SHA-256", tkem_sha256_state, U64);
hash!(sha384, tkem_sha384, Sha384, "SHA-384", tkem_sha512_state, U128);
hash!(sha512, tkem_sha512, Sha512, "SHA-512", tkem_sha512_state, U128);
hash!(sha3_224, tkem_sha3_224, Sha3_224, "SHA3-224", tkem_sha3_state, U144);
hash!(sha3_256, tkem_sha3_256, Sha3_256, "SHA3-256", tkem_sha3_state, U136);
hash!(sha3_384, tkem_sha3_384, Sha3_384, "SHA3-384", tkem_sha3_state, U104);
hash!(sha3_512, tkem_sha3_512, Sha3_512, "SHA3-512", tkem_sha3_state, U72);

macro_rules! shake {
    ($function:ident, $call:ident, $name:ident, $title:literal, $init:ident, $block:ident) => {
        #[doc = concat!("Fills `out` with ", $title, " of a message.")]
        pub fn $function<D: Destination + ?Sized>(
            message: impl AsRef<[u8]>,
            out: &mut D,
        ) -> D::Filled<'_> {
            let text = message.as_ref();
            infallible(out.fill_with(|out| {
                // SAFETY: only slices.
                unsafe { sys::$call(out.as_mut_ptr(), out.len(), text.as_ptr(), text.len()) };
                Ok(())
            }))
        }

        absorbing!($name, $title, tkem_shake, sys::$init, sys::tkem_shake_absorb, $block);

        impl $name {
            /// Ends the message. The next one starts when the reader is dropped.
            pub fn finalize_xof(&mut self) -> ShakeReader<'_> {
                ShakeReader { state: &mut self.0, restart: sys::$init }
            }
        }

        #[cfg(feature = "digest")]
        const _: () = {
            impl digest::ExtendableOutput for $name {
                type Reader = OwnedShakeReader;

                fn finalize_xof(mut self) -> OwnedShakeReader {
                    digest::ExtendableOutputReset::finalize_xof_reset(&mut self)
                }
            }

            impl digest::ExtendableOutputReset for $name {
                fn finalize_xof_reset(&mut self) -> OwnedShakeReader {
                    OwnedShakeReader(core::mem::take(self).0)
                }
            }
        };
    };
}

shake!(shake128, tkem_shake128, Shake128, "SHAKE128", tkem_shake128_init, U168);
shake!(shake256, tkem_shake256, Shake256, "SHAKE256", tkem_shake256_init, U136);

/// The output of a SHAKE. It borrows the state, so nothing can be absorbed after a squeeze.
pub struct ShakeReader<'a> {
    state: &'a mut sys::tkem_shake,
    restart: unsafe extern "C" fn(&mut sys::tkem_shake),
}

impl ShakeReader<'_> {
    /// Fills `out` with the next bytes.
    pub fn read<'a, D: Destination + ?Sized>(&mut self, out: &'a mut D) -> D::Filled<'a> {
        squeeze(self.state, out)
    }
}

impl Drop for ShakeReader<'_> {
    fn drop(&mut self) {
        // SAFETY: only a reference.
        unsafe { (self.restart)(self.state) }
    }
}

impl core::fmt::Debug for ShakeReader<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str("ShakeReader(..)")
    }
}

fn squeeze<'a, D: Destination + ?Sized>(
    state: &mut sys::tkem_shake,
    out: &'a mut D,
) -> D::Filled<'a> {
    infallible(out.fill_with(|out| {
        // SAFETY: a reference and a slice.
        unsafe { sys::tkem_shake_squeeze(state, out.as_mut_ptr(), out.len()) };
        Ok(())
    }))
}

/// The output of a SHAKE through [`digest::ExtendableOutput`], which moves the state.
#[cfg(feature = "digest")]
pub struct OwnedShakeReader(sys::tkem_shake);

#[cfg(feature = "digest")]
const _: () = {
    opaque_debug!(OwnedShakeReader);

    impl digest::XofReader for OwnedShakeReader {
        fn read(&mut self, out: &mut [u8]) {
            squeeze(&mut self.0, out);
        }
    }

    impl digest::XofReader for ShakeReader<'_> {
        fn read(&mut self, out: &mut [u8]) {
            self.read(out);
        }
    }
};

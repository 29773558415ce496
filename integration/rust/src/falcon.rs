macro_rules! falcon {
    ($set:ident, $title:literal) => {
        #[doc = concat!("Verification of ", $title, ", as in round 3, with detached signatures.")]
        pub mod $set {
            use crate::error::{Error, check};
            use crate::sys::$set as c;

            /// No valid signature is longer.
            pub const MAX_SIGNATURE_BYTES: usize = c::SIG_MAX_BYTES;

            public_key!(
                /// The public key. Reading a blank or malformed one gives [`Error::PublicKey`].
                VerifyingKey,
                c::PK_BYTES,
                check_pk
            );

            fn check_pk(key: &[u8; c::PK_BYTES]) -> Result<(), Error> {
                // SAFETY: only a reference.
                check(unsafe { c::check_pk(key) })
            }

            plain_verifier!();
        }
    };
}

falcon!(falcon512, "Falcon-512");
falcon!(falcon1024, "Falcon-1024");

//! OQUAKE and CPaceOQUAKE (draft-vos-cfrg-pqpake-03): key exchange between two parties who share
//! only a password. **Experimental**: the draft is not a standard.
//!
//! A wrong password is no error: each side gets an unrelated key. Confirm the key before you trust
//! it, and limit the attempts. A state serves one exchange, and finishing empties it.

use crate::error::{Error, check};
use crate::slot::Bytes;
use crate::{Secret, sys};

/// The two sides get the same key only if all three strings agree. Their lengths are public.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    /// The password.
    pub password: &'a [u8],
    /// A session identifier and the names of the parties, as from [`encode_context`].
    pub context: &'a [u8],
    /// Such as the key of an earlier exchange. It may be empty.
    pub secret_context: &'a [u8],
}

impl Input<'_> {
    fn for_c(&self) -> sys::tkem_pake_input {
        sys::tkem_pake_input {
            password: self.password.as_ptr(),
            password_len: self.password.len(),
            context: self.context.as_ptr(),
            context_len: self.context.len(),
            secret_context: self.secret_context.as_ptr(),
            secret_context_len: self.secret_context.len(),
        }
    }
}

/// What an exchange gives.
#[derive(Debug)]
pub struct Session {
    /// The key, which is not yet confirmed.
    pub key: Secret<{ sys::TKEM_PAKE_KEY_BYTES }>,
    /// The public hash of the context and the messages.
    pub transcript_hash: [u8; sys::TKEM_PAKE_TH_BYTES],
}

// SAFETY: only bytes.
unsafe impl Bytes for Session {}

/// Writes the draft's encoding of a context, which is 12 bytes longer than its parts, to the start
/// of `buffer`. Gives [`Error::Argument`] if it does not fit there or in 65,535 bytes.
pub fn encode_context<'a>(
    buffer: &'a mut [u8],
    session_id: &[u8],
    client: &[u8],
    server: &[u8],
) -> Result<&'a [u8], Error> {
    let len =
        [session_id, client, server].iter().fold(12, |sum, part| part.len().saturating_add(sum));
    let out = buffer.get_mut(..len).ok_or(Error::Argument)?;
    // SAFETY: only slices.
    check(unsafe {
        sys::tkem_pake03_encode_context(
            out.as_mut_ptr(),
            len,
            session_id.as_ptr(),
            session_id.len(),
            client.as_ptr(),
            client.len(),
            server.as_ptr(),
            server.len(),
        )
    })?;
    Ok(out)
}

/// The imports, the first two messages and the first step, which both protocols have.
macro_rules! first_step {
    ($set:ident, $starter:ident) => {
        use rand_core::TryCryptoRng;

        use super::{Input, Session};
        use crate::random::with_rng;
        use crate::sys::$set as c;
        use crate::{Error, Slot};

        /// The first message.
        pub type Message1 = [u8; c::MSG1_BYTES];

        /// The answer to it.
        pub type Message2 = [u8; c::MSG2_BYTES];

        impl $starter {
            /// The first step.
            pub fn start<R: TryCryptoRng + ?Sized>(
                &mut self,
                input: &Input,
                rng: &mut R,
            ) -> Result<Message1, Error> {
                let mut message = [0; c::MSG1_BYTES];
                // SAFETY: references, the input's slices and the random source.
                with_rng(rng, |fill, source| unsafe {
                    c::init(&mut self.0, &mut message, &input.for_c(), fill, source)
                })?;
                Ok(message)
            }
        }
    };
}

macro_rules! oquake {
    ($set:ident, $kem:literal) => {
        #[doc = concat!("OQUAKE with ", $kem, ", in two messages.")]
        pub mod $set {
            first_step!($set, Initiator);

            in_place!(
                /// The side that sends the first message.
                Initiator,
                c::state
            );

            /// The other side's only step.
            pub fn respond<'a, R: TryCryptoRng + ?Sized>(
                message1: &[u8],
                input: &Input,
                rng: &mut R,
                slot: &'a mut Slot<Session>,
            ) -> Result<(Message2, &'a Session), Error> {
                let mut answer = [0; c::MSG2_BYTES];
                let session = slot.fill(|Session { key, transcript_hash: hash }| {
                    let (message1, input) = (message1.try_into()?, input.for_c());
                    // SAFETY: references, the input's slices and the random source.
                    with_rng(rng, |fill, source| unsafe {
                        c::respond(&mut key.0, hash, &mut answer, message1, &input, fill, source)
                    })
                })?;
                Ok((answer, session))
            }

            impl Initiator {
                /// The last step, with the same input as the first.
                pub fn finish<'a, R: TryCryptoRng + ?Sized>(
                    &mut self,
                    message2: &[u8],
                    input: &Input,
                    rng: &mut R,
                    slot: &'a mut Slot<Session>,
                ) -> Result<&'a Session, Error> {
                    Ok(slot.fill(|Session { key, transcript_hash: hash }| {
                        let (message2, input) = (message2.try_into()?, input.for_c());
                        // SAFETY: references, the input's slices and the random source.
                        with_rng(rng, |fill, source| unsafe {
                            c::finish(&mut key.0, hash, &mut self.0, message2, &input, fill, source)
                        })
                    })?)
                }
            }
        }
    };
}

macro_rules! cpace_oquake {
    ($set:ident, $kem:literal) => {
        #[doc = concat!("CPaceOQUAKE with X25519 and ", $kem, ", in three messages.")]
        pub mod $set {
            first_step!($set, Client);

            /// The last message.
            pub type Message3 = [u8; c::MSG3_BYTES];

            in_place!(
                /// The side that sends the first message and the last.
                Client,
                c::client
            );

            in_place!(
                /// The side that answers.
                Server,
                c::server
            );

            impl Client {
                /// The client's last step, with the same input as its first.
                pub fn finish<'a, R: TryCryptoRng + ?Sized>(
                    &mut self,
                    message2: &[u8],
                    input: &Input,
                    rng: &mut R,
                    slot: &'a mut Slot<Session>,
                ) -> Result<(Message3, &'a Session), Error> {
                    let (state, mut last) = (&mut self.0, [0; c::MSG3_BYTES]);
                    let session = slot.fill(|Session { key, transcript_hash: hash }| {
                        let (key, offer, input) = (&mut key.0, message2.try_into()?, input.for_c());
                        // SAFETY: references, the input's slices and the random source.
                        with_rng(rng, |fill, rng| unsafe {
                            c::client_finish(key, hash, &mut last, state, offer, &input, fill, rng)
                        })
                    })?;
                    Ok((last, session))
                }
            }

            impl Server {
                /// The server's first step.
                pub fn respond<R: TryCryptoRng + ?Sized>(
                    &mut self,
                    message1: &[u8],
                    input: &Input,
                    rng: &mut R,
                ) -> Result<Message2, Error> {
                    let (message1, mut answer) = (message1.try_into()?, [0; c::MSG2_BYTES]);
                    // SAFETY: references, the input's slices and the random source.
                    with_rng(rng, |fill, source| unsafe {
                        c::respond(&mut self.0, &mut answer, message1, &input.for_c(), fill, source)
                    })?;
                    Ok(answer)
                }

                /// The server's last step.
                pub fn finish<'a, R: TryCryptoRng + ?Sized>(
                    &mut self,
                    message3: &[u8],
                    rng: &mut R,
                    slot: &'a mut Slot<Session>,
                ) -> Result<&'a Session, Error> {
                    Ok(slot.fill(|Session { key, transcript_hash: hash }| {
                        let message3 = message3.try_into()?;
                        // SAFETY: only references and the random source.
                        with_rng(rng, |fill, source| unsafe {
                            c::server_finish(&mut key.0, hash, &mut self.0, message3, fill, source)
                        })
                    })?)
                }
            }
        }
    };
}

oquake!(oquake03_768, "ML-KEM-768");
oquake!(oquake03_1024, "ML-KEM-1024");
cpace_oquake!(cpaceoquake03_768, "ML-KEM-768");
cpace_oquake!(cpaceoquake03_1024, "ML-KEM-1024");

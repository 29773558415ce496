//! Makes each call once from C's side and once from Rust's, for the manual's rule for stack.

use core::hint::black_box;

use thumbkem::*;

use crate::semihosting::record;
use crate::stream::Stream;
use crate::watched::case;

/// A random source with next to no stack, as the C's figures are measured with.
unsafe extern "C" fn counter(_: usize, out: *mut u8, mut len: usize) -> i32 {
    while len > 0 {
        len -= 1;
        unsafe { *((out as usize + len) as *mut u8) = len as u8 };
    }
    0
}

fn at<T: ?Sized>(value: &T) -> usize {
    core::ptr::from_ref(value).cast::<u8>() as usize
}

/// `$holder` is the slot or state that the Rust makes, and `$returned` the public bytes it gets.
macro_rules! compare {
    (
        $c:ident($($argument:expr),+), $returned:expr,
        $name:ident = $holder:expr, $($result:ident)+ = $rust:expr
    ) => {{
        unsafe extern "C" {
            fn $c(first: usize, ...) -> i32;
        }
        case("c", stringify!($c), &mut || assert_eq!(unsafe { $c($($argument),+) }, 0));
        let mut held = 0;
        let mut call = || -> Result<(), Error> {
            let $name = &mut $holder;
            held = size_of_val($name);
            #[allow(unused_parens)]
            let ($($result),+) = $rust?;
            $(black_box(&$result);)+
            Ok(())
        };
        let call: &mut dyn FnMut() -> Result<(), Error> = black_box(&mut call);
        case("rust", stringify!($c), &mut || assert!(call().is_ok()));
        record("held", &held);
        record::<usize>("returned", &$returned);
    }};
}

pub fn all() -> Result<(), Error> {
    let (rng, source) = (&mut Stream::new("depths"), counter as *const () as usize);
    let mut buffers = [[0u32; 6000]; 3];
    let [a, b, c] = buffers.each_mut().map(|buffer| buffer.as_mut_ptr() as usize);
    let (text, none) = (at(b"text"), 0usize);

    macro_rules! kem {
        ($set:ident, $keygen:ident, $encaps:ident, $decaps:ident) => {{
            let slot = &mut Slot::empty();
            let (dk, ek) = $set::keygen(rng, slot)?;
            let (ciphertext, _) = ek.encaps(rng, &mut Slot::empty())?;
            let (ek_bytes, sent) = ($set::EncapsulationKey::BYTES, ciphertext.len());
            compare!(
                $keygen(a, b, source, none), ek_bytes,
                slot = Slot::empty(), one two = $set::keygen(rng, slot)
            );
            compare!(
                $encaps(a, b, at(&ek), source, none), sent,
                slot = Slot::empty(), one two = ek.encaps(rng, slot)
            );
            compare!(
                $decaps(a, at(&ciphertext), at(dk.as_bytes())), 0,
                slot = Slot::empty(), result = dk.decaps(&ciphertext, slot)
            );
        }};
    }
    kem!(xwing, tkem_xwing_keygen, tkem_xwing_encaps, tkem_xwing_decaps);
    kem!(mlkem1024, tkem_mlkem1024_keygen, tkem_mlkem1024_encaps, tkem_mlkem1024_decaps);

    macro_rules! signer {
        ($set:ident, $keygen:ident, $sign:ident) => {{
            let slot = &mut Slot::empty();
            let (sk, _) = $set::keygen(rng, slot)?;
            let (pk_bytes, signed) = ($set::VerifyingKey::BYTES, $set::Signature::BYTES);
            compare!(
                $keygen(a, b, source, none), pk_bytes,
                slot = Slot::empty(), one two = $set::keygen(rng, slot)
            );
            compare!(
                $sign(a, text, 4, text, 4, at(sk), source, none), signed,
                _none = (), result = sk.sign_with_context(b"text", b"text", rng)
            );
        }};
    }
    signer!(mldsa65, tkem_mldsa65_keygen, tkem_mldsa65_sign);
    signer!(mldsa87, tkem_mldsa87_keygen, tkem_mldsa87_sign);
    signer!(slhdsa_sha2_128f, tkem_slhdsa_sha2_128f_keygen, tkem_slhdsa_sha2_128f_sign);

    let slot = &mut Slot::empty();
    let (sk, pk) = mldsa44::keygen(rng, slot)?;
    compare!(
        tkem_mldsa44_check_pk(at(&pk)),
        size_of_val(&pk),
        _none = (),
        result = mldsa44::VerifyingKey::from_bytes(pk.as_bytes())
    );
    compare!(
        tkem_mldsa44_check_sk(at(sk)),
        0,
        slot = Slot::empty(),
        result = mldsa44::SigningKey::from_bytes(sk.as_bytes(), slot)
    );
    compare!(
        tkem_mldsa44_expand_sk(a, at(sk)),
        0,
        xsk = mldsa44::ExpandedSigningKey::empty(),
        result = xsk.expand(sk)
    );
    let out = &mut [0; mldsa44::Signature::BYTES];
    compare!(
        tkem_mldsa44_sign(a, text, 4, text, 4, at(sk), source, none),
        0,
        _none = (),
        result = sk.sign_into(out, b"text", b"text", rng)
    );
    compare!(
        tkem_x25519_public_key(a, at(sk)), 32,
        slot = Slot::empty(), one two = x25519::keygen(rng, slot)
    );
    compare!(
        tkem_hkdf_sha256(a, 32, text, 4, text, 4, text, 4),
        0,
        slot = Slot::<Secret<32>>::empty(),
        result = hkdf_sha256(b"text", b"text", b"text", slot)
    );
    // No call of the C draws this, so it is held against one that takes next to nothing.
    compare!(
        tkem_pake03_encode_context(a, 12, text, 0, text, 0, text, 0),
        0,
        slot = Slot::<Secret<12>>::empty(),
        result = Secret::random(rng, slot)
    );

    use pake::oquake03_768 as oquake;
    let input = pake::Input { password: b"text", context: b"", secret_context: b"" };
    let (for_c, offer) = ([text, 4, text, 0, text, 0], [7; size_of::<oquake::Message1>()]);
    compare!(
        tkem_oquake03_768_respond(a, b, c, at(&offer), at(&for_c), source, none),
        size_of::<oquake::Message2>(),
        slot = Slot::empty(),
        one two = oquake::respond(&offer, &input, rng, slot)
    );
    Ok(())
}

use hmac::{KeyInit, Mac};
use thumbkem::digest::common::BlockSizeUser;
use thumbkem::digest::{Digest, ExtendableOutputReset, FixedOutputReset, XofReader};
use thumbkem::{Error, Secret, Slot};

use crate::flipped;
use crate::stream::Stream;

const LENGTHS: [usize; 9] = [0, 1, 55, 64, 72, 111, 136, 168, 500];

fn text() -> [u8; 500] {
    Stream::new("text").bytes()
}

fn hashes_agree<Ours, Theirs, const N: usize>(plain: fn(Vec<u8>) -> [u8; N])
where
    Ours: Digest + FixedOutputReset + BlockSizeUser,
    Theirs: Digest + BlockSizeUser,
{
    assert_eq!(Ours::block_size(), Theirs::block_size());
    let mut reused = Ours::new();
    for length in LENGTHS {
        let text = &text()[..length];
        let right = Theirs::digest(text).to_vec();
        assert_eq!(plain(text.to_vec()).to_vec(), right);
        assert_eq!(Ours::digest(text).to_vec(), right);
        text.chunks(7).for_each(|piece| Digest::update(&mut reused, piece));
        assert_eq!(reused.finalize_reset().to_vec(), right);
    }
}

#[test]
fn sha2_and_sha3() {
    hashes_agree::<thumbkem::Sha224, sha2::Sha224, _>(thumbkem::sha224);
    hashes_agree::<thumbkem::Sha256, sha2::Sha256, _>(thumbkem::sha256);
    hashes_agree::<thumbkem::Sha384, sha2::Sha384, _>(thumbkem::sha384);
    hashes_agree::<thumbkem::Sha512, sha2::Sha512, _>(thumbkem::sha512);
    hashes_agree::<thumbkem::Sha3_224, sha3::Sha3_224, _>(thumbkem::sha3_224);
    hashes_agree::<thumbkem::Sha3_256, sha3::Sha3_256, _>(thumbkem::sha3_256);
    hashes_agree::<thumbkem::Sha3_384, sha3::Sha3_384, _>(thumbkem::sha3_384);
    hashes_agree::<thumbkem::Sha3_512, sha3::Sha3_512, _>(thumbkem::sha3_512);
}

fn shakes_agree<Ours, Theirs>(plain: fn(Vec<u8>, &mut [u8]))
where
    Ours: ExtendableOutputReset + Default,
    Theirs: ExtendableOutputReset + Default,
{
    let mut reused = Ours::default();
    for length in LENGTHS {
        let (text, mut right, mut out) = (&text()[..length], [0; 400], [0; 400]);
        Theirs::digest_xof(text, &mut right);
        plain(text.to_vec(), &mut out);
        assert_eq!(out, right);
        text.chunks(7).for_each(|piece| reused.update(piece));
        let (mut reader, mut out) = (reused.finalize_xof_reset(), [0; 400]);
        out.chunks_mut(33).for_each(|piece| reader.read(piece));
        assert_eq!(out, right);
    }
}

#[test]
fn shakes() {
    shakes_agree::<thumbkem::Shake128, shake::Shake128>(|text, out| {
        thumbkem::shake128(&text[..], out)
    });
    shakes_agree::<thumbkem::Shake256, shake::Shake256>(|text, out| {
        thumbkem::shake256(&text[..], out)
    });
}

#[test]
fn hmac() {
    for length in LENGTHS {
        let (key, message) = (&text()[..length], &text()[length..]);
        let theirs = hmac::Hmac::<sha2::Sha256>::new_from_slice(key).unwrap();
        let right: [u8; 32] = theirs.chain_update(message).finalize().into_bytes().into();
        let on_ours = hmac::SimpleHmac::<thumbkem::Sha256>::new_from_slice(key).unwrap();
        on_ours.chain_update(message).verify_slice(&right).unwrap();
        assert_eq!(thumbkem::hmac_sha256(key, message), right);

        let (first, second) = (&mut Slot::empty(), &mut Slot::empty());
        let mac = thumbkem::HmacSha256::new(key, first);
        message.chunks(7).for_each(|piece| mac.update(piece));
        assert_eq!(mac.fork(second).finalize(), Ok(right));
        for tag in [&right[..], &flipped(&right, 0), &flipped(&right, 31), &right[..31], &[]] {
            let verdict = if tag == right { Ok(()) } else { Err(Error::Signature) };
            assert_eq!(mac.fork(second).verify(tag), verdict);
            assert_eq!(thumbkem::hmac_sha256_verify(key, message, tag), verdict);
        }
    }
}

#[test]
fn an_hmac_that_has_ended_gives_no_tag_and_accepts_none() {
    let slot = &mut Slot::empty();
    let mac = thumbkem::HmacSha256::new(b"key", slot);
    let tag = mac.finalize().unwrap();
    for piece in [&[][..], &text()] {
        mac.update(piece);
        assert_eq!(mac.finalize(), Err(Error::SecretKey));
        assert_eq!([mac.verify(&tag), mac.verify(&[0; 32])], [Err(Error::SecretKey); 2]);
    }
}

#[test]
fn a_hash_that_has_ended_starts_anew() {
    let (sha2, sha3) = (&mut thumbkem::Sha384::new(), &mut thumbkem::Sha3_256::new());
    let shake = &mut thumbkem::Shake128::new();
    for text in ["first", "second"] {
        sha2.update(text);
        assert_eq!(sha2.finalize()[..], sha2::Sha384::digest(text)[..]);
        sha3.update(text);
        assert_eq!(
            sha3.finalize_secret(&mut Slot::empty()).as_ref(),
            &sha3::Sha3_256::digest(text)[..]
        );
        shake.update(text);
        let (mut right, slot) = ([0; 200], &mut Slot::<Secret<200>>::empty());
        <shake::Shake128 as thumbkem::digest::ExtendableOutput>::digest_xof(text, &mut right);
        assert_eq!(shake.finalize_xof().read(slot).as_bytes(), &right);
    }
}

#[test]
fn a_shake_whose_reader_was_forgotten_ignores_no_input() {
    let [one, other] = ["one", "other"].map(|more| {
        let (shake, mut out) = (&mut thumbkem::Shake256::new(), [0; 32]);
        std::mem::ManuallyDrop::new(shake.finalize_xof()).read(&mut out);
        shake.update(more);
        shake.finalize_xof().read(&mut out);
        out
    });
    assert_ne!(one, other);
}

#[test]
fn hkdf() {
    let (mut right, mut out) = ([0; 100], [0; 100]);
    let (prk, theirs) = hkdf::Hkdf::<sha2::Sha256>::extract(Some(b"salt"), b"secret");
    theirs.expand(b"info", &mut right).unwrap();
    let slot = &mut Slot::empty();
    assert_eq!(thumbkem::hkdf_sha256_extract(b"salt", b"secret", slot).as_ref(), &prk[..]);
    thumbkem::hkdf_sha256(b"salt", b"secret", b"info", &mut out).unwrap();
    assert_eq!(out, right);
    let key: &Secret<32> = thumbkem::hkdf_sha256(b"salt", b"secret", b"info", slot).unwrap();
    assert_eq!(key.as_ref(), &right[..32]);
    assert_eq!(thumbkem::hkdf_sha256(b"", b"", b"", &mut [0; 8161]), Err(Error::Argument));
}

use thumbkem::kem::TryDecapsulate;
use thumbkem::*;

use crate::flipped;
use crate::stream::Stream;

#[test]
fn a_damaged_secret_key_is_refused() -> Result<(), Error> {
    let mut rng = Stream::new("damage");
    let (first, second, third) = (&mut Slot::empty(), &mut Slot::empty(), &mut Slot::empty());
    let (dk, _) = mlkem768::keygen(&mut rng, first)?;
    dk.check_pair(&mut rng)?;
    let in_the_secret = mlkem768::DecapsulationKey::from_bytes(&flipped(dk.as_bytes(), 0), second)?;
    let mut invalid_ek = *dk.as_bytes();
    invalid_ek[1152..1154].fill(0xff);
    let hash = sha3_256(&invalid_ek[1152..2336]);
    invalid_ek[2336..2368].copy_from_slice(&hash);
    let (sk, _) = mldsa44::keygen(&mut rng, third)?;
    for error in [
        in_the_secret.check_pair(&mut rng).err(),
        mlkem768::DecapsulationKey::from_bytes_ref(&flipped(dk.as_bytes(), 1200)).err(),
        mlkem768::DecapsulationKey::from_bytes_ref(&invalid_ek).err(),
        x25519mlkem768::DecapsulationKey::from_bytes(&[1; 2432], &mut Slot::empty()).err(),
        mldsa44::SigningKey::from_bytes_ref(&flipped(sk.as_bytes(), 2000)).err(),
    ] {
        assert_eq!(error, Some(Error::SecretKey));
    }
    Ok(())
}

#[test]
fn a_long_context_is_refused() {
    let slot = &mut Slot::empty();
    let (sk, pk) = mldsa44::keygen_from_seed(&[1; 32], slot).unwrap();
    assert_eq!(sk.sign_deterministic(b"", &[0; 256]), Err(Error::Argument));
    assert_eq!(mldsa44::MessageHash::new(&pk, &[0; 256]).err(), Some(Error::Argument));
    assert_eq!(pake::encode_context(&mut [0; 14], b"a", b"b", b"c"), Err(Error::Argument));
}

#[test]
fn reading_a_hybrid_key_refuses_just_the_points_that_x25519_refuses() -> Result<(), Error> {
    let (first, second, shared) = (&mut Slot::empty(), &mut Slot::empty(), &mut Slot::empty());
    let (dk, ek) = x25519mlkem768::keygen_from_seed(&[1; 96], first)?;
    let (scalar, _) = x25519::keygen(&mut Stream::new("points"), second)?;
    let mut refused = 0;
    for torsion in curve25519_dalek::constants::EIGHT_TORSION {
        let u = torsion.to_montgomery().to_bytes();
        let near_p = (0xeb..=0xef).map(|low| [[low].as_slice(), &[0xff; 30], &[0x7f]].concat());
        for point in near_p.chain([u.to_vec(), flipped(&u, 1), flipped(&u, 30)]) {
            for top in [0, 0x80] {
                let point = [&point[..31], &[point[31] | top]].concat();
                let peer = x25519::PublicKey::from_bytes(&point);
                let verdict = peer.and_then(|peer| scalar.diffie_hellman(&peer, shared)).err();
                let key = [&ek.as_bytes()[..1184], &point].concat();
                assert_eq!(x25519mlkem768::EncapsulationKey::from_bytes(&key).err(), verdict);
                refused += usize::from(verdict == Some(Error::PublicKey));
            }
        }
    }
    assert_eq!(refused, 8 * 4 * 2);
    assert_eq!(dk.try_decapsulate_slice(&[0; 1120]), Err(Error::PublicKey));
    Ok(())
}

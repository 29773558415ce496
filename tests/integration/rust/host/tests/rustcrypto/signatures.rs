use ed25519_dalek as dalek;
use thumbkem::signature::{Keypair, RandomizedSigner, SignatureEncoding, Signer, Verifier};
use thumbkem::*;

use crate::flipped;
use crate::stream::Stream;

const MESSAGE: &[u8] = b"a firmware image";

/// The deterministic signature, which the key's own verifier accepts for that message alone.
fn signed<S: SignatureEncoding>(sk: &impl Signer<S>, pk: &impl Verifier<S>) -> Vec<u8> {
    let bytes = sk.sign(MESSAGE).to_bytes().as_ref().to_vec();
    let signature = S::try_from(&bytes).ok().unwrap();
    pk.verify(MESSAGE, &signature).unwrap();
    pk.verify(b"another", &signature).unwrap_err();
    bytes
}

macro_rules! mldsa_agrees {
    ($set:ident, $theirs:ident) => {
        #[test]
        fn $set() -> Result<(), Error> {
            let rng = || Stream::new("mldsa");
            let slot = &mut Slot::empty();
            let (sk, pk) = $set::keygen(&mut rng(), slot)?;
            let theirs = ml_dsa::SigningKey::<ml_dsa::$theirs>::from_seed(&rng().bytes().into());
            assert_eq!(pk.as_ref(), &theirs.verifying_key().encode()[..]);
            assert_eq!(signed(sk, &pk), theirs.sign(MESSAGE).to_bytes()[..]);

            let mut expanded = $set::ExpandedSigningKey::empty();
            assert_eq!(expanded.sign_deterministic(b"", b""), Err(Error::SecretKey));
            expanded.expand($set::SigningKey::from_bytes_ref(sk.as_bytes())?)?;
            assert_eq!(signed(&expanded, &pk), signed(sk, &pk));
            let hedged = sk.sign_with_context(MESSAGE, b"", &mut rng())?;
            assert_eq!(expanded.sign_with_rng(&mut rng(), MESSAGE), hedged);

            let signature = sk.sign_with_context(MESSAGE, b"boot", &mut rng())?;
            let right = theirs.expanded_key().sign_randomized(MESSAGE, b"boot", &mut rng());
            assert_eq!(*signature, right.unwrap().to_bytes()[..]);
            assert_eq!(pk.verify_with_context(MESSAGE, b"", &signature), Err(Error::Signature));

            let mut hash = $set::MessageHash::new(&pk, b"boot")?;
            MESSAGE.chunks(3).for_each(|piece| hash.update(piece));
            let mu = hash.finalize();
            assert_eq!(sk.sign_mu(&mu, &mut rng())?, signature);
            assert_eq!(pk.verify_mu(&mu, &flipped(&signature, 0)), Err(Error::Signature));
            pk.verify_mu(&mu, &signature)
        }
    };
}

mldsa_agrees!(mldsa44, MlDsa44);
mldsa_agrees!(mldsa65, MlDsa65);
mldsa_agrees!(mldsa87, MlDsa87);

#[test]
fn ed25519() -> Result<(), Error> {
    let slot = &mut Slot::empty();
    let (sk, pk) = ed25519::keygen(&mut Stream::new("ed25519"), slot)?;
    let theirs = dalek::SigningKey::from_bytes(sk.as_bytes());
    assert_eq!(pk.as_bytes(), theirs.verifying_key().as_bytes());
    assert_eq!(Keypair::verifying_key(sk), pk);
    assert_eq!(signed(sk, &pk), theirs.sign(MESSAGE).to_bytes());

    let mut expanded = ed25519::ExpandedSigningKey::empty();
    assert_eq!(expanded.try_sign(MESSAGE), Err(Error::SecretKey));
    expanded.expand(sk)?;
    assert_eq!(signed(&expanded, &pk), signed(sk, &pk));
    assert_eq!(pk.verify(MESSAGE, &[]), Err(Error::Signature));
    assert_eq!(ed25519::VerifyingKey::from_bytes(&[0; 32]), Err(Error::PublicKey));
    Ok(())
}

#[test]
#[cfg(feature = "slh-dsa")]
fn slhdsa_signs_as_rustcrypto_does() -> Result<(), Error> {
    let rng = || Stream::new("slhdsa");
    let slot = &mut Slot::empty();
    let (sk, pk) = slhdsa_sha2_128f::keygen(&mut rng(), slot)?;
    let theirs = slh_dsa::SigningKey::<slh_dsa::Sha2_128f>::new(&mut rng());
    assert_eq!(sk.as_bytes()[..], theirs.to_bytes()[..]);
    assert_eq!(signed(sk, &pk), theirs.sign(MESSAGE).to_bytes()[..]);
    Ok(())
}

#[test]
fn an_slhdsa_key_holds_its_public_key_and_notices_damage() -> Result<(), Error> {
    let slot = &mut Slot::empty();
    let (sk, pk) = slhdsa_sha2_128f::keygen(&mut Stream::new("slhdsa"), slot)?;
    assert_eq!(Keypair::verifying_key(sk), pk);
    let damaged = slhdsa_sha2_128f::SigningKey::from_bytes(&flipped(sk.as_bytes(), 0), slot)?;
    assert_eq!(damaged.sign_deterministic(MESSAGE, b"").err(), Some(Error::SecretKey));
    Ok(())
}

#[test]
#[cfg(feature = "slh-dsa")]
fn rustcrypto_verifies_slhdsa_with_a_context() -> Result<(), Error> {
    let mut rng = Stream::new("slhdsa");
    let slot = &mut Slot::empty();
    let (sk, pk) = slhdsa_sha2_192f::keygen(&mut rng, slot)?;
    let signature = sk.sign_with_context(MESSAGE, b"boot", &mut rng)?;
    let theirs = slh_dsa::VerifyingKey::<slh_dsa::Sha2_192f>::try_from(pk.as_ref()).unwrap();
    theirs.try_verify_with_context(MESSAGE, b"boot", &(*signature).try_into().unwrap()).unwrap();
    Ok(())
}

#[test]
fn the_schemes_without_a_signer_have_the_verifier_trait() -> Result<(), Error> {
    fn check(key: impl Verifier<Vec<u8>>, signature: Vec<u8>) {
        key.verify(MESSAGE, &signature).unwrap();
        key.verify(b"another", &signature).unwrap_err();
    }
    let sample = |name| std::fs::read(format!("{}/{name}", env!("SAMPLES"))).unwrap();
    check(hss_sha256::VerifyingKey::new(&sample("hss_sha256.pk")), sample("hss_sha256.sig"));
    assert_eq!(falcon512::VerifyingKey::from_bytes(&[0; 897]), Err(Error::PublicKey));
    check(falcon512::VerifyingKey::from_bytes(&sample("falcon512.pk"))?, sample("falcon512.sig"));
    Ok(())
}

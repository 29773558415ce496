use std::fmt::Debug;
use std::mem::MaybeUninit;
use std::slice;

use thumbkem::*;

use crate::stream::Stream;

/// Drops the value where it lies, and finds that its bytes have become zero.
fn assert_wiped<T: Debug>(value: T) {
    let printed = format!("{value:?}");
    assert!(printed.ends_with("(..)"), "{printed}");
    let mut place = MaybeUninit::new(value);
    let is_zero = |place: &MaybeUninit<T>| {
        let bytes = unsafe { slice::from_raw_parts(place.as_ptr().cast::<u8>(), size_of::<T>()) };
        bytes.iter().all(|&byte| byte == 0)
    };
    assert!(!is_zero(&place), "{printed}");
    unsafe { place.assume_init_drop() };
    assert!(is_zero(&place), "{printed}");
}

#[test]
fn every_kind_of_secret_wipes_itself_and_is_not_printed() -> Result<(), Error> {
    let rng = &mut Stream::new("secrets");
    let (mut key, mut shared) = (Slot::empty(), Slot::empty());
    let (dk, ek) = mlkem768::keygen(rng, &mut key)?;
    let (_, secret) = ek.encaps(rng, &mut shared)?;
    assert_eq!(format!("{dk:?} {secret:?}"), "DecapsulationKey(..) Secret(..)");
    let mut xdk = mlkem768::ExpandedDecapsulationKey::empty();
    xdk.expand(dk)?;
    assert_wiped(xdk);
    assert_wiped(key);
    assert_wiped(shared);
    assert_wiped(<mlkem768::DecapsulationKey as kem::Generate>::generate_from_rng(rng));

    let mut xsk = mldsa44::ExpandedSigningKey::empty();
    xsk.expand(mldsa44::keygen(rng, &mut Slot::empty())?.0)?;
    assert_wiped(xsk);

    let mut hash = Shake256::new();
    hash.update("a secret");
    assert_wiped(digest::ExtendableOutput::finalize_xof(hash.clone()));
    assert_wiped(hash);
    let mut client = pake::cpaceoquake03_768::Client::empty();
    client.start(&pake::Input { password: b"1", context: b"", secret_context: b"" }, rng)?;
    assert_wiped(client);
    Ok(())
}

#[test]
fn a_slot_gives_a_secret_only_while_it_is_filled() {
    let slot = &mut Slot::<Secret<32>>::empty();
    let read = |result: Result<(), Error>| {
        move |bytes: &mut [u8; 32]| {
            bytes.fill(7);
            result
        }
    };
    assert_eq!(slot.get(), Err(Error::SecretKey));
    Secret::read_with(read(Ok(())), slot).unwrap();
    assert_eq!(slot.get().unwrap().as_bytes(), &[7; 32]);
    slot.wipe();
    assert_eq!(slot.get_mut(), Err(Error::SecretKey));

    Secret::read_with(read(Ok(())), slot).unwrap();
    assert_eq!(Secret::read_with(read(Err(Error::Argument)), slot), Err(Error::Argument));
    assert_eq!(slot.get(), Err(Error::SecretKey));
    assert_eq!(Secret::read_with(|_| Ok(()), slot), Err(Error::SecretKey));
}

#[test]
fn secrets_differ_by_any_one_byte() {
    let (first, second) = (&mut Slot::empty(), &mut Slot::empty());
    let one: &Secret<40> = shake128("one", first);
    for at in 0..40 {
        let read = |bytes: &mut [u8; 40]| {
            bytes.copy_from_slice(&crate::flipped(one.as_ref(), at));
            Ok::<_, Error>(())
        };
        assert_ne!(Secret::read_with(read, second).unwrap(), one);
    }
}

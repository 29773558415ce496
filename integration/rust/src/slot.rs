//! Where secrets lie. Rust copies what it moves, so calls fill a slot and give out references.

use core::fmt;
use core::mem::MaybeUninit;

use crate::{Error, Secret, sys};

/// The place of one secret, which is wiped when the slot is dropped or filled again.
///
/// A call that makes a secret takes a slot as its last argument, and returns a reference into it.
/// An error leaves the slot empty. `let slot = &mut Slot::empty();` makes one that cannot be moved.
pub struct Slot<T> {
    value: MaybeUninit<T>,
    filled: bool,
}

/// What a slot can be filled with.
///
/// # Safety
///
/// Zero bytes are a valid value, and dropping one does no more than wipe it.
pub(crate) unsafe trait Bytes {}

impl<T> Slot<T> {
    /// An empty one, which may be a static or a field.
    pub const fn empty() -> Self {
        const { Self { value: MaybeUninit::uninit(), filled: false } }
    }

    /// The secret that a call left here. Gives [`Error::SecretKey`] while the slot is empty.
    pub fn get(&self) -> Result<&T, Error> {
        // SAFETY: a filled slot is initialized.
        self.filled.then(|| unsafe { self.value.assume_init_ref() }).ok_or(Error::SecretKey)
    }

    /// The same, for a state that changes.
    pub fn get_mut(&mut self) -> Result<&mut T, Error> {
        // SAFETY: a filled slot is initialized.
        self.filled.then(|| unsafe { self.value.assume_init_mut() }).ok_or(Error::SecretKey)
    }

    /// Zeroes the secret now, and leaves the slot empty.
    pub fn wipe(&mut self) {
        self.filled = false;
        // SAFETY: the pointer is to a T, which is not read again.
        unsafe { sys::tkem_wipe(self.value.as_mut_ptr().cast(), size_of::<T>()) }
    }

    /// `write` gets zeros. A call's checks belong inside it, so that no old secret outlasts them.
    pub(crate) fn fill<E>(
        &mut self,
        write: impl FnOnce(&mut T) -> Result<(), E>,
    ) -> Result<&mut T, E>
    where
        T: Bytes,
    {
        self.wipe();
        // SAFETY: it is all zero, which `Bytes` allows.
        write(unsafe { self.value.assume_init_mut() }).inspect_err(|_| self.wipe())?;
        self.filled = true;
        // SAFETY: it was just written.
        Ok(unsafe { self.value.assume_init_mut() })
    }

    /// The same where nothing can fail.
    pub(crate) fn set(&mut self, write: impl FnOnce(&mut T)) -> &mut T
    where
        T: Bytes,
    {
        infallible(self.fill(|value| {
            write(value);
            Ok(())
        }))
    }

    /// A copy by value, which only RustCrypto's traits may give out.
    #[cfg(feature = "kem")]
    pub(crate) fn by_value(&self) -> Result<T, Error>
    where
        T: Bytes,
    {
        // SAFETY: `Bytes` own nothing, so both copies may be dropped.
        self.get().map(|value| unsafe { core::ptr::read(value) })
    }
}

impl<T> Default for Slot<T> {
    fn default() -> Self {
        Self::empty()
    }
}

impl<T> Drop for Slot<T> {
    fn drop(&mut self) {
        self.wipe();
    }
}

impl<T> fmt::Debug for Slot<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Slot(..)")
    }
}

/// Takes output of any length: the [`Slot`] of a [`Secret`], or a buffer, which nothing wipes.
pub trait Destination {
    /// What the call returns: a reference to the secret, or nothing for a buffer.
    type Filled<'a>
    where
        Self: 'a;

    /// Lets `write` fill all of it.
    #[doc(hidden)]
    fn fill_with<E>(
        &mut self,
        write: impl FnOnce(&mut [u8]) -> Result<(), E>,
    ) -> Result<Self::Filled<'_>, E>;
}

impl<const N: usize> Destination for Slot<Secret<N>> {
    type Filled<'a> = &'a Secret<N>;

    fn fill_with<E>(
        &mut self,
        write: impl FnOnce(&mut [u8]) -> Result<(), E>,
    ) -> Result<&Secret<N>, E> {
        Ok(self.fill(|secret| write(&mut secret.0))?)
    }
}

impl<B: AsMut<[u8]> + ?Sized> Destination for B {
    type Filled<'a>
        = ()
    where
        B: 'a;

    fn fill_with<E>(&mut self, write: impl FnOnce(&mut [u8]) -> Result<(), E>) -> Result<(), E> {
        write(self.as_mut())
    }
}

/// The result of a fill that cannot fail.
pub(crate) fn infallible<T>(result: Result<T, core::convert::Infallible>) -> T {
    let Ok(value) = result;
    value
}

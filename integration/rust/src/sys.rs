//! thumbkem.h, as the build script wrote it for this target.
//!
//! A call whose parameters are all references is sound with any content, since the library checks
//! what it reads; "only references" in a safety comment means that. Hash states are initialized
//! before any other use.
#![allow(dead_code, non_camel_case_types, unused_imports)]

use core::ffi::{c_int, c_void};

pub type tkem_rng = unsafe extern "C" fn(*mut c_void, *mut u8, usize) -> c_int;

/// A struct whose fields are private. It may hold secrets, so it wipes itself.
macro_rules! state {
    ($name:ident, $size:literal, $alignment:literal) => {
        #[repr(C, align($alignment))]
        pub struct $name(pub crate::Secret<$size>);

        impl $name {
            pub const ZERO: Self = Self(crate::Secret::ZERO);
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/sys.rs"));

//! Bindings to the adapters in `peers/`.

use std::ffi::c_void;
use std::ptr::NonNull;

use crate::rows::Operation;
use crate::timing::{Contestant, Inputs};

#[repr(C)]
struct Bytes(*const u8, usize);

#[repr(C)]
struct Problem {
    modulus: Bytes,
    a: Bytes,
    b: Bytes,
    exponent: Bytes,
    inverts: bool,
}

type Handle = NonNull<c_void>;
type Open = unsafe extern "C" fn(&Problem) -> Option<Handle>;

unsafe extern "C" {
    fn open_ntl(problem: &Problem) -> Option<Handle>;
    fn open_openssl(problem: &Problem) -> Option<Handle>;
    fn open_flint(problem: &Problem) -> Option<Handle>;
    fn open_pari(problem: &Problem) -> Option<Handle>;
    fn peer_product(peer: Handle, count: u64);
    fn peer_inverse(peer: Handle, count: u64);
    fn peer_power(peer: Handle, count: u64);
    fn peer_result(peer: Handle, out: *mut u8, length: usize);
    fn peer_close(peer: Handle);
}

pub const NAMES: [&str; 4] = ["NTL", "OpenSSL", "FLINT", "PARI"];
const OPENERS: [Open; 4] = [open_ntl, open_openssl, open_flint, open_pari];

/// One library at work on one row.
pub struct Peer {
    handle: Handle,
    operation: Operation,
    result_length: usize,
}

impl Peer {
    /// The library at this index of [`NAMES`], unless it cannot do the work.
    pub fn open(index: usize, operation: Operation, inputs: &Inputs) -> Option<Self> {
        let bytes = |bytes: &[u8]| Bytes(bytes.as_ptr(), bytes.len());
        let problem = Problem {
            modulus: bytes(&inputs.modulus),
            a: bytes(&inputs.a),
            b: bytes(&inputs.b),
            exponent: bytes(&inputs.exponent),
            inverts: operation == Operation::Inverse,
        };
        // SAFETY: the bytes outlive the call, which copies them.
        let handle = unsafe { OPENERS[index](&problem) }?;
        Some(Self { handle, operation, result_length: inputs.a.len() })
    }
}

impl Contestant for Peer {
    fn run(&mut self, count: u64) {
        let run = match self.operation {
            Operation::Product => peer_product,
            Operation::Inverse => peer_inverse,
            Operation::Power => peer_power,
        };
        // SAFETY: the handle is open.
        unsafe { run(self.handle, count) }
    }

    fn result(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.result_length];
        // SAFETY: the handle is open, and the buffer has room for any element.
        unsafe { peer_result(self.handle, bytes.as_mut_ptr(), bytes.len()) };
        bytes
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and is not used again.
        unsafe { peer_close(self.handle) }
    }
}

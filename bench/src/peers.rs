//! Bindings to the adapters in `peers/`.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::ptr::NonNull;

use crate::rows::{CurveOperation, FieldOperation};
use crate::timing::Contestant;

#[repr(C)]
pub struct Bytes<'a>(*const u8, usize, PhantomData<&'a [u8]>);

impl<'a> Bytes<'a> {
    pub fn of(bytes: &'a [u8]) -> Self {
        Self(bytes.as_ptr(), bytes.len(), PhantomData)
    }
}

#[repr(C)]
pub struct FieldProblem<'a> {
    pub operation: FieldOperation,
    pub characteristic: u64,
    pub modulus: Bytes<'a>,
    pub a: Bytes<'a>,
    pub b: Bytes<'a>,
    pub exponent: Bytes<'a>,
}

#[repr(C)]
pub struct CurveProblem<'a> {
    pub operation: CurveOperation,
    pub name: Bytes<'a>,
    pub scalar: Bytes<'a>,
    pub peer: Bytes<'a>,
    pub digest: Bytes<'a>,
    pub signature: Bytes<'a>,
}

#[repr(C)]
pub struct GroupProblem<'a> {
    pub whole_exchange: bool,
    pub algorithm: Bytes<'a>,
    pub name: Bytes<'a>,
    pub peer: Bytes<'a>,
}

type Handle = NonNull<c_void>;

// SAFETY: these match `peers/peer.h`. Each `open_` copies the bytes that its problem borrows.
unsafe extern "C" {
    safe fn open_ntl(problem: &FieldProblem) -> Option<Handle>;
    safe fn open_openssl(problem: &FieldProblem) -> Option<Handle>;
    safe fn open_flint(problem: &FieldProblem) -> Option<Handle>;
    safe fn open_pari(problem: &FieldProblem) -> Option<Handle>;
    safe fn open_openssl_curve(problem: &CurveProblem) -> Option<Handle>;
    safe fn open_openssl_group(problem: &GroupProblem) -> Option<Handle>;
    fn peer_run(peer: Handle, count: u64);
    fn peer_result(peer: Handle, out: *mut u8, length: usize);
    fn peer_close(peer: Handle);
}

pub const NAMES: [&str; 4] = ["NTL", "OpenSSL", "FLINT", "PARI"];

/// For each of [`NAMES`], the library at work on one row, unless it cannot do that work.
pub type Peers<P = Peer> = [Option<P>; NAMES.len()];

pub struct Peer {
    handle: Handle,
    result_length: usize,
}

pub fn in_field(problem: &FieldProblem) -> Peers {
    let [ntl, openssl, flint] = side_by_side(problem);
    [
        ntl,
        openssl,
        flint,
        open_pari(problem).map(|handle| Peer { handle, result_length: problem.a.1 }),
    ]
}

/// The libraries that can be at work on several problems at once.
pub fn side_by_side(problem: &FieldProblem) -> [Option<Peer>; 3] {
    let open = [open_ntl, open_openssl, open_flint];
    open.map(|open| Some(Peer { handle: open(problem)?, result_length: problem.a.1 }))
}

pub fn on_curve(problem: &CurveProblem, result_length: usize) -> Peers {
    [None, open_openssl_curve(problem).map(|handle| Peer { handle, result_length }), None, None]
}

pub fn in_group(problem: &GroupProblem, result_length: usize) -> Peers {
    [None, open_openssl_group(problem).map(|handle| Peer { handle, result_length }), None, None]
}

impl Contestant for Peer {
    fn run(&mut self, count: u64) {
        // SAFETY: the handle is open.
        unsafe { peer_run(self.handle, count) }
    }

    fn result(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.result_length];
        // SAFETY: the handle is open, and the buffer has room for any result.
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

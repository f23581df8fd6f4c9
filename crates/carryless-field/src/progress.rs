//! Watching and stopping work that is long by nature.

use core::ops::ControlFlow;

use crate::Error;

/// How far a long computation has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The steps done so far.
    pub done: u64,
    /// The most steps that there can be, if that is known.
    pub total: Option<u64>,
}

impl Progress {
    /// A report, for long work of your own that takes a [`Monitor`].
    pub fn new(done: u64, total: Option<u64>) -> Self {
        Self { done, total }
    }
}

/// A callback that is told of progress, from any thread, and may break to stop the work.
pub type Monitor<'a> = &'a (dyn Fn(Progress) -> ControlFlow<()> + Sync);

pub(crate) const UNMONITORED: Monitor = &|_| ControlFlow::Continue(());

pub(crate) fn report(monitor: Monitor, done: u64, total: u64) -> Result<(), Error> {
    crate::checkpoint();
    match monitor(Progress { done, total: Some(total) }) {
        ControlFlow::Continue(()) => Ok(()),
        ControlFlow::Break(()) => Err(Error::Interrupted),
    }
}

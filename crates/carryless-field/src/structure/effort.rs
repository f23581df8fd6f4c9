//! How far work may go before it is refused.

use core::fmt;

use crate::Monitor;
use crate::progress::UNMONITORED;

/// What a search for factors or for a logarithm does when it is not expected to finish, and who watches it.
///
/// By default a search for factors stops after about a second, and a logarithm is refused if it would take more
/// than some minutes.
#[derive(Clone, Copy)]
#[must_use]
pub struct Effort<'a> {
    pub(super) insists: bool,
    pub(super) monitor: Monitor<'a>,
}

impl<'a> Effort<'a> {
    /// The default.
    pub const USUAL: Self = Self { insists: false, monitor: UNMONITORED };

    /// With `true`, the work goes on until it is done or the monitor breaks, which can be never.
    pub fn insisting(self, insists: bool) -> Self {
        Self { insists, ..self }
    }

    /// Tells `monitor` of the progress.
    pub fn with_monitor(self, monitor: Monitor<'a>) -> Self {
        Self { monitor, ..self }
    }
}

impl fmt::Debug for Effort<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Effort").field("insists", &self.insists).finish_non_exhaustive()
    }
}

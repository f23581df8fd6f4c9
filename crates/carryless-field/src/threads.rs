//! The pool of threads that large work is shared on.

use std::sync::OnceLock;

/// Whether rayon can be used. If the system will not start its threads, rayon would panic, and the
/// work is done on the calling thread instead.
pub(crate) fn are_available() -> bool {
    static STARTED: OnceLock<bool> = OnceLock::new();
    // An error with no source only says that the program has started the pool itself.
    let start = || rayon::ThreadPoolBuilder::new().build_global().err();
    rayon::current_thread_index().is_some()
        || *STARTED.get_or_init(|| {
            start().is_none_or(|error| core::error::Error::source(&error).is_none())
        })
}

//! Running long work without the GIL, on all cores, and until Ctrl-C.
//!
//! No thread outlives a call. A pool would be dead in the child of a `fork`, which is how
//! `multiprocessing` starts its workers.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use carryless::Monitor;
use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError};
use pyo3::prelude::*;

use crate::system::cores;

/// Shorter work keeps the GIL, as taking it back can mean a wait of milliseconds.
const GIL_CYCLES: u64 = 30_000;
/// The work that repays starting a thread.
const THREAD_CYCLES: u64 = 400_000;
const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(25);

/// Runs `work`, without the GIL unless it is short.
pub fn detached<T: Send>(py: Python<'_>, cycles: u64, work: impl FnOnce() -> T + Send) -> T {
    if cycles < GIL_CYCLES { work() } else { py.detach(work) }
}

/// The first error of any thread, which stops the others.
#[derive(Default)]
struct Failure {
    happened: AtomicBool,
    error: Mutex<Option<PyErr>>,
}

impl Failure {
    fn record(&self, outcome: PyResult<()>) {
        if let Err(error) = outcome {
            self.error.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
            self.happened.store(true, Relaxed);
        }
    }

    fn into_result(self) -> PyResult<()> {
        self.error.into_inner().unwrap_or_else(PoisonError::into_inner).map_or(Ok(()), Err)
    }
}

/// Tells one thread whether to go on.
pub struct Watch<'a> {
    failure: &'a Failure,
    /// Only the thread that Python called on can run signal handlers.
    last_signal_check: Option<Cell<Instant>>,
}

impl<'a> Watch<'a> {
    fn of_caller(failure: &'a Failure) -> Self {
        Self { failure, last_signal_check: Some(Cell::new(Instant::now())) }
    }

    pub fn check(&self) -> PyResult<()> {
        if self.failure.happened.load(Relaxed) {
            // The error that was recorded first is the one that is raised.
            return Err(PyKeyboardInterrupt::new_err(()));
        }
        match &self.last_signal_check {
            Some(last) if last.get().elapsed() >= BETWEEN_SIGNAL_CHECKS => {
                let outcome = Python::try_attach(|py| py.check_signals());
                last.set(Instant::now());
                outcome.unwrap_or(Ok(()))
            }
            _ => Ok(()),
        }
    }

    /// Waits until every sender has gone.
    fn wait(&self, running: &Receiver<()>) {
        while running.recv_timeout(BETWEEN_SIGNAL_CHECKS) == Err(RecvTimeoutError::Timeout) {
            self.failure.record(self.check());
        }
    }
}

/// Runs the tasks numbered below `count`, which take about `cycles` in all. Each thread has a state.
pub fn share<S: Default>(
    py: Python<'_>,
    count: usize,
    cycles: u64,
    task: &(dyn Fn(&mut S, usize, &Watch) -> PyResult<()> + Sync),
) -> PyResult<()> {
    let (failure, next) = (Failure::default(), AtomicUsize::new(0));
    let take_tasks = |watch: &Watch| {
        let mut state = S::default();
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        failure.record(numbers.take_while(|&number| number < count).try_for_each(|number| {
            watch.check()?;
            task(&mut state, number, watch)
        }));
    };
    let threads = usize::try_from(cycles / THREAD_CYCLES).unwrap_or(usize::MAX).min(count);
    detached(py, cycles, || {
        let watch = Watch::of_caller(&failure);
        if threads < 2 {
            return take_tasks(&watch);
        }
        thread::scope(|scope| {
            let (sender, running) = mpsc::channel();
            for _ in 1..threads.min(cores()) {
                let (sender, failure, take_tasks) = (sender.clone(), &failure, &take_tasks);
                // If a thread cannot be started, the others do its share.
                let _ = thread::Builder::new().spawn_scoped(scope, move || {
                    take_tasks(&Watch { failure, last_signal_check: None });
                    drop(sender);
                });
            }
            drop(sender);
            take_tasks(&watch);
            watch.wait(&running);
        });
    });
    failure.into_result()
}

/// Runs a search or a test of the library in a pool of its own, while this thread watches for signals.
pub fn monitored<T: Send>(
    py: Python<'_>,
    threads: usize,
    work: impl FnOnce(Monitor) -> T + Send,
) -> PyResult<T> {
    let (failure, mut outcome) = (Failure::default(), None);
    let monitor = |_| match failure.happened.load(Relaxed) {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    };
    let (slot, monitor) = (&mut outcome, &monitor);
    let in_pool = |pool: &rayon::ThreadPool| {
        pool.in_place_scope(|scope| {
            let (sender, running) = mpsc::channel();
            scope.spawn(move |_| {
                *slot = Some(work(monitor));
                drop(sender);
            });
            Watch::of_caller(&failure).wait(&running);
        });
    };
    let _ = py.detach(|| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build_scoped(|thread| thread.run(), in_pool)
    });
    failure.into_result()?;
    outcome.ok_or_else(|| PyRuntimeError::new_err("can't start new thread"))
}

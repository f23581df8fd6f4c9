//! Sharing large work among the cores. Vectors, searches, the command and Python all use this scheduler.
//!
//! Threads are started for one call and end with it. There is no pool, so the program's own pools are
//! left alone, and the child of a `fork` works as its parent does. Without the feature `std`, or if
//! the system will not start a thread, the calling thread does all the work.

#[cfg(feature = "std")]
pub use scoped::{available, with_limit};

use crate::checkpoint;

/// Without the feature `std` there is one thread.
#[cfg(not(feature = "std"))]
pub fn available() -> usize {
    1
}

/// Runs `work` on each of `tasks`, on as many threads as are worth starting for about `cycles` of CPU
/// time in all. Each thread lends its tasks a state of its own, such as a buffer.
///
/// Tasks start in order, and none starts after one has failed.
///
/// ```
/// # use carryless_field::*;
/// let mut squares = vec![0; 1000];
/// let outcome = threads::share(squares.iter_mut().zip(0u16..), u64::MAX, |(), (square, n)| {
///     n.checked_mul(n).map(|product| *square = product).ok_or(n)
/// });
/// assert_eq!((outcome, squares[255]), (Err(256), 65025));
/// ```
///
/// # Errors
///
/// That of the earliest task that fails, so the outcome does not depend on the number of threads.
pub fn share<T, S: Default, E: Send>(
    mut tasks: impl Iterator<Item = T> + Send,
    cycles: u64,
    work: impl Fn(&mut S, T) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let _timing = carryless_kernels::DataIndependent::start();
    #[cfg(feature = "std")]
    if let threads @ 2.. = scoped::worth_starting(cycles, tasks.size_hint().1) {
        return scoped::share(threads, &mut tasks, &work);
    }
    let (_, mut state) = (cycles, S::default());
    tasks.try_for_each(|task| {
        checkpoint();
        work(&mut state, task)
    })
}

#[cfg(feature = "std")]
mod scoped {
    use std::cell::Cell;
    use std::num::NonZero;
    use std::sync::atomic::Ordering::Relaxed;
    use std::sync::atomic::{AtomicBool, AtomicUsize};
    use std::sync::mpsc::{self, RecvTimeoutError, TryRecvError};
    use std::sync::{Arc, Mutex, PoisonError};
    use std::thread;
    use std::time::Duration;

    use crate::{checkpoint, interruptible};

    /// The work that repays starting a thread, which takes about 100,000 cycles.
    const THREAD_CYCLES: u64 = 400_000;
    const BETWEEN_CHECKPOINTS: Duration = Duration::from_millis(25);

    std::thread_local!(static LIMIT: Cell<Option<usize>> = const { Cell::new(None) });

    /// The most threads that one call will use: as [`with_limit`] says, or else the environment
    /// variable `RAYON_NUM_THREADS`, or else one for each core.
    pub fn available() -> usize {
        // No lock, which another thread might hold at the moment of a `fork`.
        static DEFAULT: AtomicUsize = AtomicUsize::new(0);
        if DEFAULT.load(Relaxed) == 0 {
            let asked = std::env::var("RAYON_NUM_THREADS").ok().and_then(|text| text.parse().ok());
            let threads = asked.or_else(|| thread::available_parallelism().ok());
            DEFAULT.store(threads.map_or(1, NonZero::get), Relaxed);
        }
        LIMIT.get().unwrap_or(DEFAULT.load(Relaxed))
    }

    /// Runs `work`, within which this library uses at most `threads` threads, the caller's included.
    pub fn with_limit<T>(threads: usize, work: impl FnOnce() -> T) -> T {
        let enclosing = LIMIT.replace(Some(threads.max(1)));
        let _restore = OnDrop(|| LIMIT.set(enclosing));
        work()
    }

    pub fn worth_starting(cycles: u64, tasks: Option<usize>) -> usize {
        let threads = usize::try_from(cycles / THREAD_CYCLES).unwrap_or(usize::MAX);
        match threads.min(tasks.unwrap_or(usize::MAX)) {
            threads @ 2.. => threads.min(available()),
            _ => 1,
        }
    }

    pub fn share<T, S: Default, E: Send>(
        threads: usize,
        tasks: &mut (dyn Iterator<Item = T> + Send),
        work: &(dyn Fn(&mut S, T) -> Result<(), E> + Sync),
    ) -> Result<(), E> {
        // The tasks that are left, and the number and the error of the earliest that has failed.
        let queue = Mutex::new((tasks.enumerate(), None::<(usize, E)>));
        let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        let next_task = || {
            let (tasks, failure) = &mut *lock();
            if failure.is_some() { None } else { tasks.next() }
        };
        run_on(threads, &|| {
            let mut state = S::default();
            while let Some((number, task)) = next_task() {
                checkpoint();
                if let Err(error) = work(&mut state, task) {
                    let failure = &mut lock().1;
                    failure.take_if(|(other, _)| *other > number);
                    failure.get_or_insert((number, error));
                }
            }
        });
        lock().1.take().map_or(Ok(()), |(_, error)| Err(error))
    }

    /// Runs `worker` on this thread and on `threads` − 1 helpers, none of which starts more.
    fn run_on(threads: usize, worker: &(dyn Fn() + Sync)) {
        let caller_has_left = Arc::new(AtomicBool::new(false));
        thread::scope(|scope| {
            // If this thread is interrupted, its helpers stop at their next checkpoints.
            let _leaving = OnDrop(|| caller_has_left.store(true, Relaxed));
            let (running, all_done) = mpsc::channel::<()>();
            for _ in 1..threads {
                let (running, has_left) = (running.clone(), caller_has_left.clone());
                let helper = move || {
                    let _running = (running, carryless_kernels::DataIndependent::start());
                    interruptible(move || has_left.load(Relaxed), || with_limit(1, worker))
                };
                if thread::Builder::new().spawn_scoped(scope, helper).is_err() {
                    break;
                }
            }
            drop(running);
            with_limit(1, worker);
            // Only a wait reads the clock, which WebAssembly lacks as it does threads.
            while all_done.try_recv() == Err(TryRecvError::Empty)
                && all_done.recv_timeout(BETWEEN_CHECKPOINTS) == Err(RecvTimeoutError::Timeout)
            {
                checkpoint();
            }
        });
    }

    struct OnDrop<F: FnMut()>(F);

    impl<F: FnMut()> Drop for OnDrop<F> {
        fn drop(&mut self) {
            self.0();
        }
    }
}

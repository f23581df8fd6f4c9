//! Signs of life on a terminal, for work that turns out to be long.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const QUIET_START: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(100);

/// A spinner on standard error, which is erased when this is dropped. A pipe sees nothing of it.
pub struct Activity {
    bar: ProgressBar,
    ticker: Mutex<Option<(Sender<()>, JoinHandle<()>)>>,
}

impl Activity {
    pub fn start(label: &'static str) -> Self {
        let bar = ProgressBar::hidden().with_prefix(label);
        let ticker = io::stderr().is_terminal().then(|| spawn_ticker(bar.clone())).flatten();
        Self { bar, ticker: ticker.into() }
    }

    pub fn hidden() -> Self {
        Self { bar: ProgressBar::hidden(), ticker: None.into() }
    }

    pub fn set_detail(&self, detail: impl FnOnce() -> String) {
        if !self.bar.is_hidden() {
            self.bar.set_message(detail());
        }
    }

    pub fn report(&self, progress: carryless::Progress) -> ControlFlow<()> {
        self.set_detail(|| match progress.total {
            Some(total) => format!("{}%", 100 * progress.done / total.max(1)),
            None => format!("{} candidates tested", progress.done),
        });
        ControlFlow::Continue(())
    }

    /// Erases the spinner, for when a monitor still borrows this.
    pub fn end(&self) {
        if let Some((stop, ticker)) = self.ticker.lock().ok().and_then(|mut ticker| ticker.take()) {
            drop(stop);
            let _ = ticker.join();
        }
    }

    /// Runs `write` with the spinner out of the way.
    pub fn aside<T>(&self, write: impl FnOnce() -> T) -> T {
        self.bar.suspend(write)
    }
}

fn spawn_ticker(bar: ProgressBar) -> Option<(Sender<()>, JoinHandle<()>)> {
    bar.set_style(ProgressStyle::with_template("{spinner} {prefix} ({elapsed}) {msg}").ok()?);
    let (stop, stopped) = mpsc::channel();
    let ticker = thread::Builder::new().spawn(move || {
        let mut wait = QUIET_START;
        while stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
            if wait == QUIET_START {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                wait = TICK;
            }
            bar.tick();
        }
        bar.finish_and_clear();
    });
    Some((stop, ticker.ok()?))
}

impl Drop for Activity {
    fn drop(&mut self) {
        self.end();
    }
}

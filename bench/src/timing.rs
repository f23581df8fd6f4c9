//! The stopwatch: thread CPU time, the least of many short batches.

use std::time::Duration;

use cpu_time::ThreadTime;

const BATCH_NANOSECONDS: f64 = 100_000.0;
const ROW_TIME: Duration = Duration::from_millis(1500);
const LEAST_ROUNDS: u32 = 5;
/// A peer this many times slower than the fastest peer is not timed further.
const HOPELESS: f64 = 3.0;

/// What every contestant starts from, as bytes with the least significant first.
pub struct Inputs {
    pub modulus: Vec<u8>,
    pub a: Vec<u8>,
    pub b: Vec<u8>,
    pub exponent: Vec<u8>,
}

pub trait Contestant {
    /// Runs a chain of `count` dependent operations.
    fn run(&mut self, count: u64);
    /// The value that the chain has reached.
    fn result(&self) -> Vec<u8>;
}

/// A contestant and its best time so far.
pub struct Entry<'a> {
    pub contestant: Box<dyn Contestant + 'a>,
    /// Nanoseconds for each operation.
    pub least: f64,
}

impl<'a> Entry<'a> {
    /// Starts with a chain of `count` operations.
    pub fn new(contestant: impl Contestant + 'a, count: u64) -> Self {
        let mut entry = Self { contestant: Box::new(contestant), least: f64::INFINITY };
        entry.time(count);
        entry
    }

    fn time(&mut self, count: u64) {
        let start = ThreadTime::now();
        self.contestant.run(count);
        self.least = self.least.min(start.elapsed().as_nanos() as f64 / count as f64);
    }

    fn time_a_batch(&mut self) {
        self.time((BATCH_NANOSECONDS / self.least.max(1.0)).ceil() as u64);
    }
}

/// Gives each a batch in turn, so that all of them meet the same quiet spells of a shared machine.
pub fn race(ours: &mut Entry, peers: &mut [Option<Entry>]) {
    let (start, mut rounds) = (ThreadTime::now(), 0);
    while rounds < LEAST_ROUNDS || start.elapsed() < ROW_TIME {
        ours.time_a_batch();
        let fastest =
            peers.iter().flatten().fold(f64::INFINITY, |least, peer| least.min(peer.least));
        for peer in peers.iter_mut().flatten() {
            // A short first chain mostly measures cold caches, so it rules nobody out.
            let warming_up = rounds < LEAST_ROUNDS && peer.least < 100.0 * BATCH_NANOSECONDS;
            if warming_up || peer.least < HOPELESS * fastest {
                peer.time_a_batch();
            }
        }
        rounds += 1;
    }
}

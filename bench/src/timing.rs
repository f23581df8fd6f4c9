//! The stopwatch: thread CPU time, the least of many short batches.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use cpu_time::ThreadTime;
use serde::{Deserialize, Serialize};

use crate::peers::Peers;

const BATCH_NANOSECONDS: f64 = 100_000.0;
const UNINTERRUPTED: Duration = Duration::from_millis(10);
const ROW_TIME: Duration = Duration::from_secs(1);
const LEAST_ROUNDS: u32 = 5;
/// A peer this many times slower than the fastest peer is not timed further.
const HOPELESS: f64 = 3.0;

pub trait Contestant {
    /// Runs a chain of `count` dependent operations.
    fn run(&mut self, count: u64);
    /// The value that the chain has reached.
    fn result(&self) -> Vec<u8>;
    /// The time of the last chain, if that ran in another process.
    fn own_time(&self) -> Option<Duration> {
        None
    }
}

/// Nanoseconds for each operation.
#[derive(Clone, Serialize, Deserialize)]
pub struct Times {
    pub ours: f64,
    pub peers: BTreeMap<String, f64>,
}

impl Times {
    /// Takes in another race on the same row.
    pub fn keep_least(&mut self, other: &Self) {
        self.ours = self.ours.min(other.ours);
        self.peers.iter_mut().for_each(|(name, time)| *time = time.min(other.peers[name]));
    }
}

/// All the libraries at work on one row.
pub struct Race<'a> {
    ours: Entry<'a>,
    peers: Peers<Entry<'a>>,
}

impl<'a> Race<'a> {
    /// Has each run a chain of `count` operations.
    pub fn start(
        ours: impl Contestant + 'a,
        peers: Peers<impl Contestant + 'a>,
        count: u64,
    ) -> Self {
        Self {
            ours: Entry::new(ours, count),
            peers: peers.into_iter().map(|(name, peer)| (name, Entry::new(peer, count))).collect(),
        }
    }

    /// Checks that each peer's result agrees with ours, and then times them all if asked.
    pub fn finish(mut self, agree: impl Fn(&[u8], &[u8]) -> bool, timed: bool) -> Result<Times> {
        ensure!(!self.peers.is_empty(), "no peer can do this work");
        for (name, peer) in &self.peers {
            let agrees = agree(&self.ours.contestant.result(), &peer.contestant.result());
            ensure!(agrees, "{name} and carryless give different answers");
        }
        if timed {
            take_turns(&mut self.ours, &mut self.peers);
        }
        let peers = self.peers.into_iter().map(|(name, peer)| (name.into(), peer.least)).collect();
        Ok(Times { ours: self.ours.least, peers })
    }
}

/// A contestant and its best time so far.
struct Entry<'a> {
    contestant: Box<dyn Contestant + 'a>,
    /// Nanoseconds for each operation.
    least: f64,
}

impl<'a> Entry<'a> {
    /// Starts with a chain of `count` operations.
    fn new(contestant: impl Contestant + 'a, count: u64) -> Self {
        let mut entry = Self { contestant: Box::new(contestant), least: f64::INFINITY };
        entry.time(count);
        entry
    }

    fn time(&mut self, count: u64) {
        let (wall_start, start) = (Instant::now(), ThreadTime::now());
        self.contestant.run(count);
        let (cpu, wall) = (start.elapsed(), wall_start.elapsed());
        // In a virtual machine the CPU clock can stand still while stolen time is paid back. Only a
        // long batch has cause to lag the wall clock.
        let is_suspect = wall < UNINTERRUPTED && cpu < wall.mul_f64(0.97);
        let time = self.contestant.own_time().unwrap_or(if is_suspect { wall } else { cpu });
        self.least = self.least.min(time.as_nanos() as f64 / count as f64);
    }

    fn time_a_batch(&mut self) {
        self.time((BATCH_NANOSECONDS / self.least.max(1.0)).ceil() as u64);
    }
}

/// Gives each a batch in turn, so that all of them meet the same quiet spells of a shared machine.
fn take_turns(ours: &mut Entry, peers: &mut Peers<Entry>) {
    let (start, mut rounds) = (ThreadTime::now(), 0);
    while rounds < LEAST_ROUNDS || start.elapsed() < ROW_TIME {
        ours.time_a_batch();
        let fastest = peers.values().fold(f64::INFINITY, |least, peer| least.min(peer.least));
        for peer in peers.values_mut() {
            // A short first chain mostly measures cold caches, so it rules nobody out.
            let warming_up = rounds < LEAST_ROUNDS && peer.least < 100.0 * BATCH_NANOSECONDS;
            if warming_up || peer.least < HOPELESS * fastest {
                peer.time_a_batch();
            }
        }
        rounds += 1;
    }
}

/// The nanoseconds in one call, by the wall clock, so that `work` may use several threads.
pub fn least_time(mut work: impl FnMut()) -> f64 {
    let (start, mut least) = (Instant::now(), f64::INFINITY);
    while start.elapsed() < ROW_TIME {
        let count = (BATCH_NANOSECONDS / least).ceil().max(1.0);
        let batch = Instant::now();
        (0..count as u64).for_each(|_| work());
        least = least.min(batch.elapsed().as_nanos().max(1) as f64 / count);
    }
    least
}

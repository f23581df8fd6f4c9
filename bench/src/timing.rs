//! The stopwatch: thread CPU time, the least of many short batches.

use std::time::Duration;

use cpu_time::ThreadTime;

const BATCH: Duration = Duration::from_millis(1);
const BUDGET: Duration = Duration::from_millis(200);
/// A contestant this many times slower than the best so far is not timed further.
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

/// The time of a chain, in nanoseconds for each operation.
pub fn time_once(contestant: &mut dyn Contestant, count: u64) -> f64 {
    let start = ThreadTime::now();
    contestant.run(count);
    start.elapsed().as_nanos() as f64 / count as f64
}

/// The least time of one operation, in nanoseconds, given the time of a first call and the time to beat.
pub fn least_time(contestant: &mut dyn Contestant, first: f64, to_beat: f64) -> f64 {
    let is_long = |nanoseconds: f64| nanoseconds >= BATCH.as_nanos() as f64;
    let (mut least, mut count, mut batches) = (first, 1, u32::from(is_long(first)));
    let start = ThreadTime::now();
    while batches < 3 || start.elapsed() < BUDGET {
        if batches > 0 && least > HOPELESS * to_beat {
            break;
        }
        let time = time_once(contestant, count);
        if is_long(time * count as f64) {
            (least, batches) = (least.min(time), batches + 1);
        } else {
            count *= 2;
        }
    }
    least
}

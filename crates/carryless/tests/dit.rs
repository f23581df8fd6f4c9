//! Arm's DIT bit is set during secret work, and is then left as it was. Another CPU has no such bit.

use std::cell::Cell;
use std::rc::Rc;

use carryless::{BinaryField, Exponent, interruptible, threads, with_data_independent_timing};
use carryless_kernels::DataIndependent;

fn bit_if_any(is_set: bool) -> Option<bool> {
    let has_bit = cfg_select! {
        target_arch = "aarch64" => { std::arch::is_aarch64_feature_detected!("dit") }
        _ => { false }
    };
    // `./check` names the core that it emulates, so that these tests cannot pass there for want of the bit.
    assert!(has_bit || std::env::var_os("ARM_CORE").is_none());
    has_bit.then_some(is_set)
}

#[test]
fn only_the_outermost_work_clears_the_bit() {
    with_data_independent_timing(|| {
        assert_eq!(with_data_independent_timing(DataIndependent::is_set), bit_if_any(true));
        assert_eq!(DataIndependent::is_set(), bit_if_any(true));
    });
    assert_eq!(DataIndependent::is_set(), bit_if_any(false));
}

#[test]
fn a_power_sets_the_bit_and_clears_it_even_if_interrupted() {
    let (field, seen) = (BinaryField::new(4096).unwrap(), Rc::new(Cell::new(None)));
    let (exponent, noted) = (Exponent::from_be_bytes(&[0x5a; 512]), seen.clone());
    let stop = move || noted.replace(Some(DataIndependent::is_set())).is_none();
    assert!(interruptible(stop, || field.x().pow(&exponent)).is_err());
    assert_eq!(seen.get(), Some(bit_if_any(true)));
    assert_eq!(DataIndependent::is_set(), bit_if_any(false));
}

#[test]
fn every_thread_of_shared_work_has_the_bit() {
    let check = |(): &mut (), _| {
        if DataIndependent::is_set() == bit_if_any(true) { Ok(()) } else { Err(()) }
    };
    assert_eq!(threads::with_limit(2, || threads::share(0..1000, u64::MAX, check)), Ok(()));
}

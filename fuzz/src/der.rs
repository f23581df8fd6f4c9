//! A mutator that changes one value in DER, and keeps the lengths around it right.

use carryless::rand_core::Rng;
use libfuzzer_sys::fuzzer_mutate;

/// The tag, the value and what follows.
pub fn split(der: &[u8]) -> Option<(u8, &[u8], &[u8])> {
    let (tag, length, rest) = match *der {
        [tag, length @ ..=0x7f, ref rest @ ..] | [tag, 0x81, length, ref rest @ ..] => {
            (tag, length.into(), rest)
        }
        [tag, 0x82, high, low, ref rest @ ..] => (tag, u16::from_be_bytes([high, low]), rest),
        _ => return None,
    };
    rest.split_at_checked(length.into()).map(|(value, rest)| (tag, value, rest))
}

/// The tags and values, if the bytes are nothing else.
pub fn items(mut der: &[u8]) -> Option<Vec<(u8, &[u8])>> {
    let mut items = Vec::new();
    while !der.is_empty() {
        let (tag, value, rest) = split(der)?;
        items.push((tag, value));
        der = rest;
    }
    (!items.is_empty()).then_some(items)
}

pub fn encode((tag, value): (u8, &[u8])) -> Vec<u8> {
    match (value.len() as u16).to_be_bytes() {
        [0, length @ ..=0x7f] => [&[tag, length], value].concat(),
        [0, length] => [&[tag, 0x81, length], value].concat(),
        [high, low] => [&[tag, 0x82, high, low], value].concat(),
    }
}

fn mutated(bytes: &[u8], rng: &mut impl Rng) -> Vec<u8> {
    let Some(mut items) = items(bytes) else {
        let mut buffer = [bytes, &[0; 16]].concat();
        let length = fuzzer_mutate(&mut buffer, bytes.len(), bytes.len() + 16);
        return buffer[..length].into();
    };
    let [index, other] = [(); 2].map(|()| rng.next_u32() as usize % items.len());
    let value = mutated(items[index].1, rng);
    match rng.next_u32() % 64 {
        0 => drop(items.remove(index)),
        1 => items.insert(index, items[other]),
        2 => items.swap(index, other),
        3 => items[index].0 = rng.next_u32() as u8,
        4 => items[index].1 = &[],
        _ => items[index].1 = &value,
    }
    items.into_iter().flat_map(encode).collect()
}

/// For `fuzz_mutator!`. One time in four it leaves the work to libFuzzer.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    if !seed.is_multiple_of(4) {
        let der = mutated(&data[..size], &mut crate::rng(seed.into()));
        if der.len() <= max_size {
            data[..der.len()].copy_from_slice(&der);
            return der.len();
        }
    }
    fuzzer_mutate(data, size, max_size)
}

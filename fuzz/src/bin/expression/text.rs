//! Any text as `NAME=VALUE;...;EXPRESSION`, in one of ten fields and rings.

use std::sync::LazyLock;

use carryless::{BinaryField, BinaryRing, Calculator, Format, OddField, Ring};
use carryless_fuzz::accepted;

static BINARY: LazyLock<[BinaryField; 4]> =
    LazyLock::new(|| [1, 8, 163, 1031].map(|m| BinaryField::new(m).unwrap()));
static ODD: LazyLock<[OddField; 4]> = LazyLock::new(|| {
    [(3, 5), (7, 1), (65437, 4), (u64::MAX - 58, 2)].map(|(p, m)| OddField::new(p, m).unwrap())
});
static RINGS: LazyLock<[BinaryRing; 2]> = LazyLock::new(|| {
    ["x^5 + 1", "x^70"].map(|text| BinaryRing::with_modulus(&text.parse().unwrap()).unwrap())
});

fn check_in(ring: &impl Ring, text: &str) {
    // In a large field a logarithm can rightly take minutes, and an order a second.
    if ring.byte_len() > 8 && (text.contains("log") || text.contains("order")) {
        return;
    }
    let (bindings, expression) = text.rsplit_once(';').unwrap_or(("", text));
    let mut calculator = Calculator::new(ring);
    for (name, value) in bindings.split(';').filter_map(|binding| binding.split_once('=')) {
        if accepted(calculator.bind(name, value)).is_some()
            && let Ok(element) = Calculator::new(ring).evaluate(value)
        {
            assert_eq!(calculator.evaluate(name), Ok(element));
        }
    }
    let Some(value) = accepted(calculator.evaluate(expression)) else { return };
    for format in [Format::Hex, Format::Integer, Format::Polynomial] {
        assert_eq!(calculator.evaluate(&value.display(format).to_string()).as_ref(), Ok(&value));
    }
    match calculator.evaluate(&format!("−( {expression} )")) {
        Ok(negated) => assert_eq!(negated, -value),
        Err(error) => assert!(error.to_string().contains("256 deep"), "{error}"),
    }
}

pub fn check(choice: u8, text: &[u8]) {
    let text = String::from_utf8_lossy(text);
    match usize::from(choice.wrapping_sub(b'0')) % 10 {
        index @ 0..4 => check_in(&BINARY[index], &text),
        index @ 4..8 => check_in(&ODD[index - 4], &text),
        index => check_in(&RINGS[index - 8], &text),
    }
}

//! Well-formed expressions in every spelling. Each must have the value that it was built to have.

use std::sync::LazyLock;

use carryless::{BinaryField, Calculator, Element, Error, OddField, Ring};
use carryless_fuzz::{Result, Unstructured};
use libfuzzer_sys::arbitrary::Error::IncorrectFormat;

static BINARY: LazyLock<BinaryField> = LazyLock::new(|| BinaryField::new(17).unwrap());
static ODD: LazyLock<OddField> = LazyLock::new(|| OddField::new(7, 6).unwrap());

const MINUS: &[&str] = &["-", "−", "–", "+-", "---"];
const TIMES: &[&str] = &["*", "×", "·"];
const POWER: &[&str] = &["^", "**"];

struct Writer<'a, 'r, R> {
    input: Unstructured<'a>,
    ring: &'r R,
    text: String,
    divides_by_zero: bool,
}

impl<'r, R: Ring> Writer<'_, 'r, R> {
    fn write(&mut self, spellings: &[&str]) -> Result<()> {
        self.text += self.input.choose(&["", " ", "\t", "\u{a0}"])?;
        self.text += self.input.choose(spellings)?;
        Ok(())
    }

    fn maybe(&mut self, spellings: &[&str]) -> Result<bool> {
        let wanted = self.input.int_in_range(0..=3)? == 3;
        if wanted {
            self.write(spellings)?;
        }
        Ok(wanted)
    }

    fn bracketed<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let [open, close] = *self.input.choose(&[["(", ")"], ["[", "]"], ["{", "}"]])?;
        self.write(&[open])?;
        let value = inner(self)?;
        self.write(&[close]).map(|()| value)
    }

    fn number(&mut self, largest: u16) -> Result<u16> {
        let n = self.input.int_in_range(0..=largest)?;
        let spellings = [format!("{n}"), format!("0{n}"), format!("{n:#X}"), format!("{n:#b}")];
        self.write(&spellings.each_ref().map(String::as_str)).map(|()| n)
    }

    fn integer_sum(&mut self, depth: u8) -> Result<i64> {
        let (mut sum, mut term) = (0i64, self.integer_power(depth)?);
        loop {
            let next = if self.maybe(TIMES)? {
                term.checked_mul(self.integer_power(depth)?).map(|term| (sum, term))
            } else if self.maybe(&["+"])? {
                sum.checked_add(term).zip(Some(self.integer_power(depth)?))
            } else if self.maybe(MINUS)? {
                sum.checked_add(term).zip(self.integer_power(depth)?.checked_neg())
            } else {
                return sum.checked_add(term).ok_or(IncorrectFormat);
            };
            (sum, term) = next.ok_or(IncorrectFormat)?;
        }
    }

    fn integer_power(&mut self, depth: u8) -> Result<i64> {
        let sign = if self.maybe(MINUS)? { -1 } else { 1 };
        let mut value = match self.input.int_in_range(0..=2)? {
            1 => self.write(&["e"]).map(|()| 5)?,
            2 if depth > 0 => self.bracketed(|inner| inner.integer_sum(depth - 1))?,
            _ => self.number(20)?.into(),
        };
        if depth > 0 && self.maybe(POWER)? {
            let count = self.integer_power(depth - 1)?.try_into().ok();
            value = count.and_then(|count| value.checked_pow(count)).ok_or(IncorrectFormat)?;
        }
        value.checked_mul(sign).ok_or(IncorrectFormat)
    }

    fn defined(&mut self, value: Result<Element<'r, R>, Error>) -> Element<'r, R> {
        self.divides_by_zero |= value.is_err();
        value.unwrap_or(self.ring.one())
    }

    fn sum(&mut self, depth: u8) -> Result<Element<'r, R>> {
        let (mut sum, mut term) = (self.ring.zero(), self.power(depth)?);
        loop {
            if self.maybe(TIMES)? {
                term *= self.power(depth)?;
            } else if self.maybe(&["/"])? {
                let quotient = term / self.power(depth)?;
                term = self.defined(quotient);
            } else if self.maybe(&["+"])? {
                (sum, term) = (sum + term, self.power(depth)?);
            } else if self.maybe(MINUS)? {
                (sum, term) = (sum + term, -self.power(depth)?);
            } else {
                return Ok(sum + term);
            }
        }
    }

    fn power(&mut self, depth: u8) -> Result<Element<'r, R>> {
        let (negative, base) = (self.maybe(MINUS)?, self.atom(depth)?);
        let exponent = match self.input.int_in_range(0..=2)? {
            0 => 1,
            1 => self.write(POWER).and_then(|()| self.integer_power(depth))?,
            _ => {
                let exponent = self.input.arbitrary::<i8>()?;
                let raised = |c| "⁰¹²³⁴⁵⁶⁷⁸⁹⁻".chars().nth("0123456789-".find(c)?);
                self.text.extend(exponent.to_string().chars().filter_map(raised));
                exponent.into()
            }
        };
        let power = self.defined(base.pow_vartime(exponent));
        Ok(if negative { -power } else { power })
    }

    fn atom(&mut self, depth: u8) -> Result<Element<'r, R>> {
        let (ring, p) = (self.ring, self.ring.small_characteristic().unwrap());
        let element = |integer: u16| {
            let digits = (0..ring.degree()).map(|i| u64::from(integer) / p.pow(i) % p);
            ring.element_from_coefficients(&digits.collect::<Vec<_>>()).unwrap()
        };
        Ok(match self.input.int_in_range(0..=if depth > 0 { 5 } else { 2 })? {
            0 => self.write(&["x", "𝑥"]).map(|()| ring.x())?,
            1 => self.write(&["e"]).map(|()| element(5))?,
            2 => element(self.number(u16::MAX)?),
            3 => self.bracketed(|inner| inner.sum(depth - 1))?,
            4 => {
                self.write(&["inv("])?;
                let inverse = self.sum(depth - 1)?.invert();
                self.write(&[")"]).map(|()| self.defined(inverse))?
            }
            _ => {
                self.write(&["frobenius("])?;
                let a = self.sum(depth - 1)?;
                let count = if self.maybe(&[","])? { self.integer_sum(depth - 1)? } else { 1 };
                self.write(&[")"])?;
                a.pow_vartime(p.pow(count.rem_euclid(ring.degree().into()) as u32)).unwrap()
            }
        })
    }
}

fn check_in(ring: &impl Ring, input: Unstructured) {
    let mut writer = Writer { input, ring, text: String::new(), divides_by_zero: false };
    let Ok(value) = writer.sum(4) else { return };
    let mut calculator = Calculator::new(ring);
    calculator.bind("e", "5").unwrap();
    let found = calculator.evaluate(&writer.text).map_err(|error| error.arithmetic_error());
    let expected =
        if writer.divides_by_zero { Err(Some(Error::DivisionByZero)) } else { Ok(value) };
    assert_eq!(found, expected, "{}", writer.text);
}

pub fn check(data: &[u8]) {
    check_in(&*BINARY, Unstructured::new(data));
    check_in(&*ODD, Unstructured::new(data));
}

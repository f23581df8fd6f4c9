//! Cutting text into tokens.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;

use super::{ParseError, quoted, refusal};

const MAX_BYTES: usize = 1 << 20;

/// Checks the length, and spells in ASCII what was pasted from typeset text.
pub(super) fn normalize(text: &str) -> Result<Cow<'_, str>, ParseError> {
    if text.len() > MAX_BYTES {
        return Err(refusal!("the text has {} bytes, and the limit is 1 MiB", text.len()));
    }
    to_ascii(text)
}

/// As [`normalize`], for a text of any length.
pub(super) fn to_ascii(text: &str) -> Result<Cow<'_, str>, ParseError> {
    if text.is_ascii() {
        return Ok(text.trim().into());
    }
    let (mut plain, mut raised, mut superscript_ends) = (String::new(), false, Vec::new());
    for c in text.chars() {
        let lowered = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻".chars().zip("0123456789-".chars()).find(|pair| pair.0 == c);
        if raised && c == '⁻' {
            return Err(refusal!(
                "a superscript must be one number: for a difference, write ^(a - b)"
            ));
        }
        if lowered.is_some() != raised {
            superscript_ends.extend(raised.then_some(plain.len()));
            plain.push(if raised { ' ' } else { '^' });
            raised = !raised;
        }
        match lowered.map_or(c, |pair| pair.1) {
            '\u{2212}' | '\u{2010}'..='\u{2013}' => plain.push('-'),
            '×' | '·' | '⋅' | '∗' => plain.push('*'),
            'ˆ' => plain.push('^'),
            '𝑥' => plain.push('x'),
            '𝑦' => plain.push('y'),
            '\u{feff}' | '\u{200b}' => {}
            c if c.is_whitespace() => plain.push(' '),
            c => plain.push(c),
        }
    }
    if superscript_ends.iter().any(|&end| Lexer::new(&plain[end..]).token == Token::Symbol('^')) {
        return Err(refusal!(
            "a power after a superscript is ambiguous: add brackets, or close the gap in the superscript"
        ));
    }
    Ok(String::from(plain.trim()).into())
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token<'a> {
    /// Digits, after `0x` or `0b` if they have a prefix.
    Number(&'a str),
    Name(&'a str),
    /// Any other character. `**` comes as `^`.
    Symbol(char),
    End,
}

/// The current token of a normalised text, and the way to the next.
#[derive(Clone)]
pub(super) struct Lexer<'a> {
    text: &'a str,
    start: usize,
    end: usize,
    pub token: Token<'a>,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut lexer = Self { text, start: 0, end: 0, token: Token::End };
        lexer.advance();
        lexer
    }

    pub fn advance(&mut self) {
        let rest = self.text[self.end..].trim_start();
        let span = |belongs: fn(char) -> bool| rest.find(|c| !belongs(c)).unwrap_or(rest.len());
        let (token, length) = match rest.chars().next() {
            None => (Token::End, 0),
            Some('0'..='9') => {
                // `0x^5` is a term whose coefficient is zero.
                let prefixed = radix_of(rest).0 != 10 && !rest[2..].starts_with('^');
                let length =
                    span(if prefixed { is_in_name } else { |c| matches!(c, '0'..='9' | '_') });
                (Token::Number(&rest[..length]), length)
            }
            Some(c) if is_in_name(c) => (Token::Name(&rest[..span(is_in_name)]), span(is_in_name)),
            Some('*') if rest.starts_with("**") => (Token::Symbol('^'), 2),
            Some(c) => (Token::Symbol(c), c.len_utf8()),
        };
        self.start = self.text.len() - rest.len();
        (self.token, self.end) = (token, self.start + length);
    }

    /// The token after the current one.
    pub fn peek(&self) -> Token<'a> {
        let mut ahead = self.clone();
        ahead.advance();
        ahead.token
    }

    /// Whether nothing, not even a space, stands between the last token and the current one.
    pub fn is_adjacent(&self) -> bool {
        !self.text[..self.start].ends_with(char::is_whitespace)
    }

    /// Moves past `symbol` if it is the current token, and returns whether it was.
    pub fn eat(&mut self, symbol: char) -> bool {
        let found = self.token == Token::Symbol(symbol);
        if found {
            self.advance();
        }
        found
    }

    /// Moves past any opening bracket, and returns the bracket that closes it.
    pub fn eat_opening(&mut self) -> Option<char> {
        [('(', ')'), ('{', '}'), ('[', ']')]
            .into_iter()
            .find(|pair| self.eat(pair.0))
            .map(|pair| pair.1)
    }

    /// Moves past any signs, and returns whether they amount to a minus.
    pub fn eat_signs(&mut self) -> bool {
        let mut negative = false;
        while let Token::Symbol(sign @ ('+' | '-')) = self.token {
            negative ^= sign == '-';
            self.advance();
        }
        negative
    }

    pub fn expect(&mut self, symbol: char) -> Result<(), ParseError> {
        if self.eat(symbol) { Ok(()) } else { Err(self.unexpected(&alloc::format!("`{symbol}`"))) }
    }

    /// The error for a current token that is not what was `wanted`.
    pub fn unexpected(&self, wanted: &str) -> ParseError {
        let place = match self.text[..self.start].trim_end() {
            "" => String::from("at the start"),
            before => alloc::format!("after {}", quoted(before)),
        };
        match self.token {
            Token::End => refusal!("expected {wanted} {place}, but the text ends"),
            Token::Symbol(c) if c.is_control() || !c.is_ascii() => {
                refusal!(
                    "expected {wanted} {place}, but found the character U+{:04X}",
                    u32::from(c)
                )
            }
            _ => {
                let found = quoted(&self.text[self.start..self.end]);
                refusal!("expected {wanted} {place}, but found {found}")
            }
        }
    }
}

pub(super) fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

pub(super) fn is_letter(name: &str) -> bool {
    name.chars().nth(1).is_none() && name.starts_with(char::is_alphabetic)
}

/// The base of a number, and its digits.
pub(super) fn radix_of(number: &str) -> (u32, &str) {
    match number.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &number[2..]),
        [b'0', b'b' | b'B', ..] => (2, &number[2..]),
        _ => (10, number),
    }
}

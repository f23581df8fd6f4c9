//! The command's reader of batches: the lines do not depend on how the stream is cut up.

use std::io::{self, BufReader, Cursor, Read};

use crate::lines::{Lines, MAX_LINE};

/// Gives at most `piece` bytes at a time, as a pipe may.
struct Pipe {
    data: Cursor<Vec<u8>>,
    piece: u64,
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.data).take(self.piece).read(buffer)
    }
}

/// All the lines, separated by LF.
fn read(data: &[u8], piece: u64) -> String {
    let pipe = Pipe { data: Cursor::new(data.into()), piece };
    let mut lines = Lines::new(BufReader::new(pipe), MAX_LINE).unwrap();
    std::iter::from_fn(|| lines.next_block().unwrap()).collect::<Vec<_>>().join("\n")
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut units: Vec<_> = pairs.iter().copied().map(unit).collect();
    // A character that is cut off counts once.
    if !odd_byte.is_empty() && !matches!(units.last(), Some(0xd800..0xdc00)) {
        units.push(0xfffd);
    }
    String::from_utf16_lossy(&units)
}

pub fn check(piece: u8, data: &[u8]) {
    let text = match data {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => String::from_utf8_lossy(data).into(),
    };
    let expected = text.replace("\r\n", "\n").replace('\r', "\n");
    let found = read(data, u64::from(piece) + 1);
    assert_eq!(found.trim_start_matches('\u{feff}'), expected.trim_start_matches('\u{feff}'));
}

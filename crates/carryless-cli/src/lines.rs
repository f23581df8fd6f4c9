//! Reading a text stream as whole lines, in bounded memory.

use std::io::{self, BufRead, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// The longest expression.
pub const MAX_LINE: usize = 1 << 20;

const READ_SIZE: usize = 1 << 18;

/// A stream in UTF-8, or in UTF-16 with a byte-order mark, whose lines end in LF, CRLF or CR.
pub struct Lines {
    source: Box<dyn Read>,
    longest_line: usize,
    chunk: Vec<u8>,
    unfinished_line: Vec<u8>,
    after_carriage_return: bool,
    ended: bool,
}

impl Lines {
    /// A line of more than `longest_line` bytes is cut short, just past that, and ends the stream.
    pub fn new(mut source: impl BufRead + 'static, longest_line: usize) -> io::Result<Self> {
        // The decoder waits for three bytes, which a first line typed by hand need not have.
        let source: Box<dyn Read> = if matches!(source.fill_buf()?, [0xef | 0xfe | 0xff, ..]) {
            Box::new(
                DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source),
            )
        } else {
            Box::new(source)
        };
        let (chunk, unfinished_line) = (vec![0; READ_SIZE], Vec::new());
        Ok(Self {
            source,
            longest_line,
            chunk,
            unfinished_line,
            after_carriage_return: false,
            ended: false,
        })
    }

    /// The next lines, separated by LF. It waits for one line and no more, so that a person or a
    /// program can have an answer before they write the next.
    pub fn next_block(&mut self) -> io::Result<Option<String>> {
        while !self.ended {
            let count = match self.source.read(&mut self.chunk) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                count => count?,
            };
            let mut last_end = None;
            for &byte in &self.chunk[..count] {
                if byte == b'\r' || (byte == b'\n' && !self.after_carriage_return) {
                    last_end = Some(self.unfinished_line.len());
                    self.unfinished_line.push(b'\n');
                } else if byte != b'\n' {
                    self.unfinished_line.push(byte);
                }
                self.after_carriage_return = byte == b'\r';
            }
            self.ended = count == 0
                || (last_end.is_none() && self.unfinished_line.len() > self.longest_line);
            if let Some(end) = last_end.or(self.ended.then_some(self.unfinished_line.len())) {
                let block = String::from_utf8_lossy(&self.unfinished_line[..end]).into_owned();
                self.unfinished_line.drain(..self.unfinished_line.len().min(end + 1));
                return Ok(Some(block));
            }
        }
        Ok(None)
    }
}

//! Opening the files that a command reads.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use carryless::keyfile::MAX_FILE_LEN;
use encoding_rs_io::DecodeReaderBytesBuilder;
use zeroize::Zeroizing;

use crate::identity::{Identity, duplicate};

/// The files that a command has opened, which its output must not replace.
#[derive(Default)]
pub struct Inputs {
    opened: Vec<Identity>,
    has_standard_input: bool,
}

pub enum Source {
    StandardInput,
    File(File),
}

impl Source {
    /// The same input as a file that can be read again, if it is one.
    pub fn seekable(&self) -> Option<File> {
        let file = match self {
            Self::File(file) => file.try_clone().ok()?,
            Self::StandardInput => duplicate(&io::stdin())?,
        };
        Identity::of(&file).map(|_| file)
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::StandardInput => io::stdin().read(buffer),
            Self::File(file) => file.read(buffer),
        }
    }
}

pub fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

/// What to call a file in a message.
pub fn name(path: &Path) -> String {
    if is_dash(path) { "standard input".into() } else { path.display().to_string() }
}

impl Inputs {
    pub fn open(&mut self, path: &Path) -> Result<Source> {
        let source = if is_dash(path) {
            ensure!(
                !std::mem::replace(&mut self.has_standard_input, true),
                "standard input can be read only once; name a file for all inputs but one"
            );
            Source::StandardInput
        } else {
            Source::File(File::open(path).with_context(|| format!("cannot open {}", name(path)))?)
        };
        if let Some(identity) = source.seekable().as_ref().and_then(Identity::of) {
            // The command would write into the file, or read its own results without end, or find that the
            // shell had already emptied it.
            let is_output = Identity::of_standard_output() == Some(identity);
            ensure!(!is_output, "standard output is also an input; send it to another file");
            self.opened.push(identity);
        }
        Ok(source)
    }

    /// The whole of a file that should be short.
    pub fn read(&mut self, path: &Path) -> Result<Zeroizing<Vec<u8>>> {
        let bytes = read_to_limit(self.open(path)?)
            .with_context(|| format!("cannot read {}", name(path)))?;
        ensure!(
            bytes.len() <= MAX_FILE_LEN,
            "{} is over {} MiB, the limit for anything but a message",
            name(path),
            MAX_FILE_LEN >> 20
        );
        Ok(bytes)
    }

    /// Whether one of them is this file, under any name.
    pub fn include(&self, file: Option<Identity>) -> bool {
        file.is_some_and(|identity| self.opened.contains(&identity))
    }
}

/// Stops just past the limit.
pub fn read_to_limit(source: impl Read) -> io::Result<Zeroizing<Vec<u8>>> {
    // Room for any real key with its text dump, as growing would leave copies behind.
    let mut bytes = Zeroizing::new(Vec::with_capacity(1 << 14));
    source.take(MAX_FILE_LEN as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Drops a byte-order mark, and turns UTF-16 that has one into UTF-8.
pub fn decode_text(bytes: &[u8]) -> io::Result<Zeroizing<Vec<u8>>> {
    read_to_limit(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes))
}

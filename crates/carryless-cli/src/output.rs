//! Writing a result so that nothing of value is lost or exposed.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use carryless::keyfile::{self, Kind};

use crate::input::{Inputs, is_dash, read_to_limit};
use crate::whole_file;

const OID_TAG: u8 = 6;

#[derive(clap::Args)]
pub struct Output {
    /// Write to this file, and not to standard output
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Let the result replace a file or a key that it otherwise would not
    #[arg(long)]
    force: bool,
}

/// What is written decides what it may replace, and who may read it.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Secret,
    PublicKey,
    Signature,
    /// Parameters, or encrypted data.
    Other,
}

impl Content {
    /// Whether the file that this would replace may well be one that cannot be made again.
    fn is_precious(self) -> bool {
        matches!(self, Self::Secret | Self::Other)
    }
}

impl Output {
    fn file(&self) -> Option<&Path> {
        self.out.as_deref().filter(|path| !is_dash(path) && *path != Path::new("/dev/stdout"))
    }

    pub fn is_terminal(&self) -> bool {
        self.file().is_none() && io::stdout().is_terminal()
    }

    /// Makes the refusals of `write`, for a caller that has long work or a question ahead.
    pub fn check(&self, content: Content, inputs: &Inputs) -> Result<()> {
        let Some(path) = self.file().filter(|path| path.is_file()) else { return Ok(()) };
        let name = path.display();
        ensure!(!inputs.include(path), "{name} is also an input; choose another --out");
        if self.force || is_descriptor(path) {
            return Ok(());
        }
        ensure!(!content.is_precious(), "{name} exists; --force replaces it");
        let old = File::open(path)
            .and_then(read_to_limit)
            .with_context(|| format!("cannot tell whether {name} is a key; --force replaces it"))?;
        match keyfile::identify(&old) {
            Ok(Kind::PublicKey) if count_pem_blocks(&old) > 1 => {
                bail!("{name} holds more than a public key; --force replaces it")
            }
            Ok(Kind::PublicKey) if content == Content::PublicKey => Ok(()),
            // A raw signature can start like a curve's OID, but is longer than any.
            Ok(Kind::Parameters) if old[0] == OID_TAG && old.len() > 24 => Ok(()),
            Err(keyfile::Error::NotAKeyFile) => Ok(()),
            Ok(kind) => bail!("{name} holds a {kind}; --force replaces it"),
            Err(_) => bail!("{name} may hold a key; --force replaces it"),
        }
    }

    pub fn write(
        &self,
        bytes: &[u8],
        content: Content,
        inputs: &Inputs,
        stdout: &mut impl Write,
    ) -> Result<()> {
        ensure!(
            !self.is_terminal()
                || bytes.iter().all(|&b| b.is_ascii_graphic() || b == b' ' || b == b'\n'),
            "binary output would upset the terminal; give --out or another --encoding"
        );
        self.write_with(content, inputs, stdout, |sink| Ok(sink.write_all(bytes)?))
    }

    /// Writes what `fill` does. If that fails, a file is left as it was.
    pub fn write_with(
        &self,
        content: Content,
        inputs: &Inputs,
        stdout: &mut impl Write,
        fill: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        self.check(content, inputs)?;
        let Some(path) = self.file() else { return fill(stdout) };
        match path.metadata() {
            // A device, a pipe or an open descriptor must be written to, not replaced.
            Ok(target) if !target.is_file() || is_descriptor(path) => File::options()
                .append(true)
                .open(path)
                .map_err(Into::into)
                .and_then(|mut file| fill(&mut file)),
            Err(_) if path.is_symlink() => {
                bail!("{} is a link to nothing; name its target", path.display())
            }
            _ => {
                let may_replace = self.force || !content.is_precious();
                whole_file::write(path, content == Content::Secret, may_replace, fill)
            }
        }
        .map_err(|error| match error.is::<io::Error>() {
            true => error.context(format!("cannot write {}", path.display())),
            false => error,
        })
    }
}

/// Whether the path names a file that the shell has already opened for us.
fn is_descriptor(path: &Path) -> bool {
    ["/dev/fd", "/proc/self/fd", "/dev/stderr"].iter().any(|prefix| path.starts_with(prefix))
}

fn count_pem_blocks(file: &[u8]) -> usize {
    // Dropping the zero bytes reads UTF-16 too.
    String::from_utf8_lossy(file).replace('\0', "").matches("-----BEGIN").count()
}

//! Writing a result so that nothing of value is lost or exposed.

use std::fs::{File, Metadata};
use std::io::{self, IsTerminal, Write};
use std::path::{Component, Path, PathBuf, Prefix};

use anyhow::{Context, Result, ensure};

use crate::content::Content;
use crate::identity::Identity;
use crate::input::{Inputs, is_dash, read_to_limit};
use crate::whole_file;

#[derive(clap::Args)]
pub struct Output {
    /// Write to this file, and not to standard output
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Let the result replace a file that it otherwise would not
    #[arg(long)]
    force: bool,
}

/// Where a result goes, once all that could be lost there has been ruled out.
enum Target {
    StandardOutput,
    /// A device, a pipe or an open descriptor, which must be written to and not replaced.
    Stream(PathBuf),
    /// The path has no links and no dots left in it, so the file that is checked is the one written.
    File {
        path: PathBuf,
        exists: bool,
    },
}

impl Output {
    fn file(&self) -> Option<&Path> {
        let is_standard = |path: &Path| is_dash(path) || path.as_os_str() == "/dev/stdout";
        self.out.as_deref().filter(|path| !is_standard(path))
    }

    pub fn is_terminal(&self) -> bool {
        self.file().is_none() && io::stdout().is_terminal()
    }

    /// Makes the refusals of `write`, for a caller that has long work or a question ahead.
    pub fn check(&self, content: Content, inputs: &Inputs) -> Result<()> {
        self.target(content, inputs).map(drop)
    }

    fn target(&self, content: Content, inputs: &Inputs) -> Result<Target> {
        let Some(given) = self.file() else {
            return Ok(Target::StandardOutput);
        };
        if is_windows_device(given) {
            return Ok(Target::Stream(given.into()));
        }
        let name = given.display();
        let unwritable = || format!("cannot write {name}");
        let old = match given.metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                ensure!(!given.is_symlink(), "{name} is a link to nothing; name its target");
                let path = resolve_new(given).with_context(unwritable)?;
                return Ok(Target::File { path, exists: false });
            }
            old => old.with_context(unwritable)?,
        };
        ensure!(!old.is_dir(), "cannot write {name}: it is a folder");
        ensure!(
            !inputs.include(Identity::at(given)),
            "{name} is also an input; choose another --out"
        );
        ensure!(self.force || !is_disk(&old), "{name} is a disk; --force writes to it");
        if !old.is_file() || is_descriptor(given) {
            return Ok(Target::Stream(given.into()));
        }
        let path = given.canonicalize().with_context(unwritable)?;
        if !self.force && old.len() > 0 {
            let kind = content.replaceable_kind();
            let kind = kind.with_context(|| format!("{name} exists; --force replaces it"))?;
            let old = File::open(&path).and_then(read_to_limit);
            ensure!(
                old.is_ok_and(|old| content.is_same_kind(&old)),
                "{name} holds something other than {kind}; --force replaces it"
            );
        }
        Ok(Target::File { path, exists: true })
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
        let outcome = match self.target(content, inputs)? {
            Target::StandardOutput => return fill(stdout),
            Target::Stream(path) => append(&path, inputs, fill),
            Target::File { path, exists } => {
                whole_file::write(&path, matches!(content, Content::Secret), exists, fill)
            }
        };
        outcome.map_err(|error| match (error.is::<io::Error>(), self.file()) {
            (true, Some(path)) => error.context(format!("cannot write {}", path.display())),
            _ => error,
        })
    }
}

/// The full path of a file that does not exist yet, in a folder that does.
fn resolve_new(path: &Path) -> io::Result<PathBuf> {
    // `Path` ignores a final `/` or `/.`, which the system takes to mean a folder.
    let is_last = |name: &&std::ffi::OsStr| {
        path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes())
    };
    path.file_name().filter(is_last).ok_or(io::ErrorKind::IsADirectory)?;
    // On Windows this drops final dots and spaces, as opening the file by the same name would.
    let path = std::path::absolute(path)?;
    let name = path.file_name().ok_or(io::ErrorKind::IsADirectory)?;
    Ok(path.with_file_name(".").canonicalize()?.join(name))
}

fn append(
    path: &Path,
    inputs: &Inputs,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let mut file = File::options().append(true).open(path)?;
    // On some systems only an open descriptor tells which file it is.
    let identity = Identity::of(&file);
    ensure!(!inputs.include(identity), "{} is also an input; choose another --out", path.display());
    fill(&mut file)?;
    if identity.is_some() {
        whole_file::sync(&file)?;
    }
    Ok(())
}

/// Whether the path names a file that the shell has already opened for us.
fn is_descriptor(path: &Path) -> bool {
    let is_in = |folder| path.parent() == Some(Path::new(folder));
    is_in("/dev/fd") || is_in("/proc/self/fd") || path == Path::new("/dev/stderr")
}

/// Whether the path names the null device, the console, a serial port or a pipe of Windows. They have no
/// metadata, and to ask a pipe for some would use up its connection.
fn is_windows_device(given: &Path) -> bool {
    let Ok(path) = std::path::absolute(given) else { return false };
    let Some(Component::Prefix(prefix)) = path.components().next() else { return false };
    let Prefix::DeviceNS(device) = prefix.kind() else { return false };
    let device = device.to_string_lossy().to_uppercase();
    let device = device.trim_end_matches(|c: char| c.is_ascii_digit());
    // Windows 10 takes `nul.pem` for a device too, but whoever writes that means a file.
    device == "PIPE" || ["NUL", "CON", "COM"].contains(&device) && given.extension().is_none()
}

fn is_disk(file: &Metadata) -> bool {
    cfg_select! {
        unix => { std::os::unix::fs::FileTypeExt::is_block_device(&file.file_type()) }
        _ => { let _ = file; false }
    }
}

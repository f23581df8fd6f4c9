//! Writing a file whole or not at all.

use std::fs::File;
use std::io::ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use tempfile::{Builder, NamedTempFile};

use crate::owner_only;

/// Writes beside the target and then renames, so that a failure leaves the old state. On success both
/// the data and the name are on the disk. The path is absolute, and has no links in it.
pub fn write(
    path: &Path,
    is_secret: bool,
    may_replace: bool,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    let file = match unnamed::open(folder, is_secret) {
        Some(mut file) => {
            fill(&mut file)?;
            unnamed::name(&file, folder)?
        }
        None => {
            let mut file = Builder::new().make_in(folder, |name| {
                if is_secret { owner_only::create_new(name) } else { File::create_new(name) }
            })?;
            fill(file.as_file_mut())?;
            file
        }
    };
    sync(file.as_file())?;
    let file = if may_replace { file.persist(path) } else { file.persist_noclobber(path) }
        .map_err(io::Error::from)?;
    match File::open(folder).and_then(|folder| sync(&folder)) {
        // Some systems cannot sync a folder, and a folder may be writable but not readable. Syncing the
        // file under its new name is then the most that can be done.
        Err(error) if matches!(error.kind(), PermissionDenied | InvalidInput | Unsupported) => {
            Ok(sync(&file)?)
        }
        synced => Ok(synced?),
    }
}

pub fn sync(file: &File) -> io::Result<()> {
    cfg_select! {
        // There `sync_all` also asks the drive to empty its cache, which a network share refuses.
        target_vendor = "apple" => { file.sync_all().or_else(|_| Ok(rustix::fs::fsync(file)?)) }
        _ => { file.sync_all() }
    }
}

/// A file with no name leaves nothing behind, even if the program is killed.
#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::OpenOptionsExt;
    use std::path::PathBuf;

    use rustix::fs::{AtFlags, CWD, OFlags, linkat};

    use super::*;

    fn handle(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }

    pub fn open(folder: &Path, is_secret: bool) -> Option<File> {
        let mode = if is_secret { owner_only::MODE } else { 0o666 };
        let flags = OFlags::TMPFILE.bits().cast_signed();
        let file = File::options().write(true).mode(mode).custom_flags(flags).open(folder);
        file.ok().filter(|file| handle(file).exists())
    }

    pub fn name(file: &File, folder: &Path) -> io::Result<NamedTempFile> {
        Builder::new().make_in(folder, |name| {
            linkat(CWD, handle(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?;
            file.try_clone()
        })
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::*;

    pub fn open(_: &Path, _: bool) -> Option<File> {
        None
    }

    pub fn name(_: &File, _: &Path) -> io::Result<NamedTempFile> {
        Err(Unsupported.into())
    }
}

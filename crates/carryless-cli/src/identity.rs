//! Telling whether two names or handles lead to the same stored file.

use std::fs::File;
use std::io;
use std::path::Path;

/// The volume that holds a file or a disk, and its number there. A terminal, a pipe or a socket has none,
/// as each is rightly both read and written.
#[derive(Clone, Copy, PartialEq)]
pub struct Identity(u64, u64);

impl Identity {
    pub fn of_standard_output() -> Option<Self> {
        Self::of(&duplicate(&io::stdout())?)
    }
}

#[cfg(unix)]
impl Identity {
    pub fn of(file: &File) -> Option<Self> {
        Self::from_metadata(&file.metadata().ok()?)
    }

    pub fn at(path: &Path) -> Option<Self> {
        Self::from_metadata(&path.metadata().ok()?)
    }

    fn from_metadata(file: &std::fs::Metadata) -> Option<Self> {
        use std::os::unix::fs::{FileTypeExt, MetadataExt};
        (file.is_file() || file.file_type().is_block_device()).then(|| Self(file.dev(), file.ino()))
    }
}

#[cfg(windows)]
impl Identity {
    pub fn of(file: &File) -> Option<Self> {
        winapi_util::file::typ(file).ok().filter(winapi_util::file::Type::is_disk)?;
        let file = winapi_util::file::information(file).ok()?;
        Some(Self(file.volume_serial_number(), file.file_index()))
    }

    pub fn at(path: &Path) -> Option<Self> {
        use std::os::windows::fs::OpenOptionsExt;
        // With no rights asked for, it opens even if another program has it locked.
        Self::of(&File::options().access_mode(0).open(path).ok()?)
    }
}

/// One of the standard streams, as a file.
#[cfg(unix)]
pub fn duplicate(stream: &impl std::os::fd::AsFd) -> Option<File> {
    Some(stream.as_fd().try_clone_to_owned().ok()?.into())
}

/// One of the standard streams, as a file.
#[cfg(windows)]
pub fn duplicate(stream: &impl std::os::windows::io::AsHandle) -> Option<File> {
    Some(stream.as_handle().try_clone_to_owned().ok()?.into())
}

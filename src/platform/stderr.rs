//! Catching what libraries print to standard error.

use std::fs::File;
use std::io::{Read, Seek};

/// While it lives, all that the process writes to standard error goes to a temporary file.
pub(crate) struct Diversion {
    log: File,
    #[cfg(unix)]
    original: std::os::fd::OwnedFd,
}

impl Diversion {
    #[cfg(unix)]
    pub(crate) fn begin() -> Option<Self> {
        let log = tempfile::tempfile()
            .or_else(|_| File::options().read(true).write(true).open("/dev/null"))
            .ok()?;
        let original = rustix::io::dup(std::io::stderr()).ok()?;
        rustix::stdio::dup2_stderr(&log).ok()?;
        Some(Self { log, original })
    }

    #[cfg(not(unix))]
    pub(crate) fn begin() -> Option<Self> {
        None
    }

    pub(crate) fn text(&mut self) -> String {
        let mut bytes = Vec::new();
        // Whatever could be read is better than nothing.
        let _ = self.log.rewind().and_then(|()| self.log.read_to_end(&mut bytes));
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

impl Drop for Diversion {
    fn drop(&mut self) {
        #[cfg(unix)]
        let _ = rustix::stdio::dup2_stderr(&self.original);
        // A panic's message was diverted too, and must not be lost.
        if std::thread::panicking() {
            let _ = std::io::Write::write_all(&mut std::io::stderr(), self.text().as_bytes());
        }
    }
}

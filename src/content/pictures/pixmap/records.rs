//! Splitting a pixmap into records: XPM's C strings, or XPM42's lines.

use super::{DecodeError, Dialect};

pub(super) struct Records<'a> {
    bytes: &'a [u8],
    dialect: Dialect,
    position: usize,
    /// Where the latest record began, for messages.
    latest: usize,
}

impl<'a> Records<'a> {
    pub(super) fn new(bytes: &'a [u8], dialect: Dialect) -> Self {
        let mut records = Self { bytes, dialect, position: 0, latest: 0 };
        if dialect == Dialect::Xpm42 {
            records.line(); // the signature
        }
        records
    }

    /// The next record. `wanted` names it if the file ends first.
    pub(super) fn next(&mut self, wanted: impl Fn() -> String) -> Result<&'a [u8], DecodeError> {
        let record = match self.dialect {
            Dialect::Xpm => self.string(),
            Dialect::Xpm42 => self.line(),
        };
        record.ok_or_else(|| self.fault(format!("is where the data ends, before {}", wanted())))
    }

    /// An error about the latest record.
    pub(super) fn fault(&self, cause: String) -> DecodeError {
        let line = self.bytes[..self.latest].iter().filter(|&&byte| byte == b'\n').count() + 1;
        DecodeError::Pixmap { line, cause }
    }

    fn line(&mut self) -> Option<&'a [u8]> {
        if self.position == self.bytes.len() {
            return None;
        }
        self.latest = self.position;
        let line = self.take_until(b"\n");
        Some(line.strip_suffix(b"\r").unwrap_or(line))
    }

    /// Reads the next C string. Comment markers count only between strings, and a backslash is a
    /// key like any other.
    fn string(&mut self) -> Option<&'a [u8]> {
        loop {
            let (skipped, closer): (usize, &[u8]) = match &self.bytes[self.position..] {
                [] => return None,
                [b'"', ..] => break,
                [b'/', b'*', ..] => (2, b"*/"),
                [b'/', b'/', ..] => (2, b"\n"),
                _ => {
                    self.position += 1;
                    continue;
                }
            };
            self.position += skipped;
            self.take_until(closer);
        }
        self.latest = self.position;
        self.position += 1;
        Some(self.take_until(b"\""))
    }

    /// Moves past the next `closer`, or to the end, and returns what came before it.
    fn take_until(&mut self, closer: &[u8]) -> &'a [u8] {
        let rest = &self.bytes[self.position..];
        let length = memchr::memmem::find(rest, closer).unwrap_or(rest.len());
        self.position = self.bytes.len().min(self.position + length + closer.len());
        &rest[..length]
    }
}

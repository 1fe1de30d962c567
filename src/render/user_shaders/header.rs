//! The lines that `--write-shaders` puts at the top of each file.
//!
//! The GPU renderer's files change from version to version. So each also gets a checksum of its
//! text as it was written, which tells later whether the user has edited it, and whether we have.

use crate::render::RendererKind;

const VERSION: &str = "// From cub3d ";
const REVISION: &str = "// For the GPU renderer, revision ";

/// A user's file, split after its header.
pub(super) struct Headed<'a> {
    /// The revision that it was copied from, if it is marked as the GPU renderer's.
    pub(super) revision: Option<&'a str>,
    pub(super) body: &'a str,
}

impl<'a> Headed<'a> {
    pub(super) fn parse(text: &'a str) -> Self {
        let after = |text: &'a str, start: &str| text.strip_prefix(start)?.split_once('\n');
        let rest = after(text, VERSION).map_or(text, |(_, rest)| rest);
        let (revision, body) = after(rest, REVISION).unzip();
        let revision = revision.map(|it| it.trim_end().trim_end_matches('.'));
        Self { revision, body: body.unwrap_or(rest) }
    }
}

pub(super) fn header(kind: RendererKind, body: &str) -> String {
    let version = format!("{VERSION}{}.\n", env!("CARGO_PKG_VERSION"));
    match kind {
        RendererKind::Gpu => format!("{version}{REVISION}{}.\n", revision_of(body)),
        RendererKind::Software => version,
    }
}

/// Editors add and remove space at the end of a file unasked, so that does not count.
pub(super) fn revision_of(body: &str) -> String {
    format!("{:08x}", crc32fast::hash(body.trim_end().as_bytes()))
}

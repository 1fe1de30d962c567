//! Telling a workbook that is just as it was exported from one that somebody has worked on.

use std::io::Cursor;

use calamine::{Reader, Xlsx};
use zip::ZipArchive;

/// The custom document property that has the [`fingerprint`] of a workbook as it was exported.
pub(super) const STAMP_PROPERTY: &str = "cub3d export";

/// A hash of the checksums of a workbook's parts, other than its properties. Any edit changes it,
/// even one to a colour, a comment or a tab that is never read.
pub(super) fn fingerprint(workbook: &[u8]) -> Option<String> {
    const FNV_OFFSET: u64 = 0xcbf2_9ce4_8422_2325;
    const FNV_PRIME: u64 = 0x100_0000_01b3;
    let mut archive = ZipArchive::new(Cursor::new(workbook)).ok()?;
    let mut hash = FNV_OFFSET;
    for index in 0..archive.len() {
        let part = archive.by_index_raw(index).ok()?;
        if !part.name_raw().starts_with(b"docProps/") {
            hash = (hash ^ u64::from(part.crc32())).wrapping_mul(FNV_PRIME);
        }
    }
    Some(format!("{hash:016x}"))
}

pub(super) fn stamp_of(workbook: &[u8]) -> Option<String> {
    let mut workbook = Xlsx::new(Cursor::new(workbook)).ok()?;
    Some(workbook.workbook_properties().ok()?.custom_properties.get(STAMP_PROPERTY)?.clone())
}

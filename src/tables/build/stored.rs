//! The JSON files that one build leaves for the next: baselines, manifests and the cache.

use std::io::ErrorKind;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::platform::files;
use crate::source::{Diagnostic, Report, Source, describe_io_error, printable_json, unreadable};
use crate::tables::files::MAX_FILE_MIB;

pub(super) const VERSION: u32 = 1;

#[derive(Deserialize)]
struct Versioned {
    #[serde(alias = "Version")]
    version: Option<u32>,
}

/// Returns `None` if there is no such file. `code` names the fault of one that cannot be used.
pub(super) fn read<T: DeserializeOwned>(
    path: &Path,
    code: &'static str,
) -> Result<Option<T>, Diagnostic> {
    // The file is replaced next, so it is read in the way that does not make it an input.
    let bytes = match files::read_start(path, MAX_FILE_MIB << 20) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
        read => read.map_err(|cause| unreadable(path, &describe_io_error(&cause)))?,
    };
    let source = Source::decode(path, bytes, &mut Report::default());
    let source = source.ok_or_else(|| unreadable(path, "it is binary data, not text"))?;
    let malformed = |error: serde_json::Error| {
        let line = source.nearest_line(error.line());
        Diagnostic::error(code, format!("this file is damaged: {error}")).at(line, "")
    };
    let text = source.whole().text;
    match serde_json::from_str::<Versioned>(text).map_err(malformed)?.version {
        None | Some(VERSION) => serde_json::from_str(text).map_err(malformed),
        Some(other) => {
            let why = format!("it is version {other}, and only {VERSION} can be read");
            Err(unreadable(path, &why).help("a newer cub3d may read it"))
        }
    }
}

pub(super) fn to_json(value: &impl Serialize) -> Vec<u8> {
    let json = serde_json::to_string_pretty(value).expect("every key is a string or a number");
    (printable_json(&json) + "\n").into_bytes()
}

pub(super) fn md5_of(bytes: &[u8]) -> String {
    format!("{:x}", md5::compute(bytes))
}

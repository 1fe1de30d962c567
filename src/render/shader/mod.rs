//! From WGSL text to a dispatch: includes, overrides, pipelines and bindings.

mod blocks;
mod edits;
mod fingerprint;
mod hints;
mod limits;
mod pipelines;
mod program;
mod prune;
mod recorder;
mod text;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use crate::source::Source;
pub(super) use blocks::inner_blocks;
pub(super) use pipelines::Pipelines;
pub(super) use program::Program;
pub(super) use recorder::Recorder;

/// The folder that a built-in file is said to be in.
pub(super) const BUILT_IN: &str = "<built-in>";

/// A compute entry point. The benchmark names the time spent in it after its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pass {
    pub(super) file: &'static str,
    pub(super) entry_point: &'static str,
}

/// What sets a pass's `override` constants. Each set of values is compiled on its own.
pub(super) trait Variant: Copy + Send + Sync {
    /// Each override's name and value. A pass ignores those that it does not use.
    fn overrides(self) -> Vec<(&'static str, u32)>;
}

/// The files that a renderer's passes are made from.
#[derive(Clone, Debug, Default)]
pub(super) struct Shaders {
    /// The files, by their paths within their folder and without the extension.
    pub(super) files: BTreeMap<String, Arc<Source>>,
    /// Where they come from, if some are a user's and so may be refused by the adapter.
    pub(super) origin: Option<PathBuf>,
    /// The built-in passes need no zeroing, since they write that memory before they read it.
    pub(super) zeroes_workgroup_memory: bool,
    /// A change to make to each pass once it is parsed.
    pub(super) rewrite: Option<fn(&mut wgpu::naga::Module)>,
}

impl Shaders {
    /// Adds built-in files, in place of any with the same names.
    pub(super) fn with(mut self, files: &[(&str, &str)]) -> Self {
        let source = |name, text| Source::new(format!("{BUILT_IN}/{name}.wgsl"), text);
        self.files.extend(files.iter().map(|&(name, text)| (name.to_owned(), source(name, text))));
        self
    }
}

/// The named files of a folder under `shaders`, for [`Shaders::with`].
macro_rules! embed {
    ($folder:literal: $($name:literal)*) => {
        &[$((
            $name,
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $folder, "/", $name, ".wgsl")),
        )),*]
    };
}
pub(super) use embed;

#[cfg(test)]
mod tests {
    use super::*;

    /// Git on Windows gives such files to a clone that has no `.gitattributes`.
    #[test]
    fn built_in_files_with_crlf_line_ends_find_their_includes() {
        let shaders = Shaders::default().with(&[
            ("include/half", "fn half(x: u32) -> u32 { return x / 2u; }\r\n"),
            (
                "pass",
                "// Includes: half\r\n@compute @workgroup_size(1) fn main() { _ = half(4u); }\r\n",
            ),
        ]);
        assert_eq!(Program::new(&shaders, "pass").unwrap().module.functions.len(), 1);
    }
}

//! Finding the WGSL files in a user's folder, and which renderer they are for.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::builtin;
use super::header::Headed;
use crate::Error;
use crate::platform::{files, folders};
use crate::render::{RendererChoice, RendererKind};
use crate::source::{Diagnostic, Report, Source, describe_io_error};

/// A folder's files, by their paths within it and without the extension.
pub(super) type Files = BTreeMap<String, Arc<Source>>;

/// These stand beside the passes in the source, but are no part of either renderer.
const WINDOW_FILES: [&str; 2] = ["loading", "present"];

/// The name and path of each WGSL file in a folder. Hidden files, such as an editor's, are left
/// out.
pub(super) fn list(folder: &Path) -> std::io::Result<BTreeMap<String, PathBuf>> {
    let included = folders::list(&folder.join("include")).into_iter().flatten();
    let own = folders::list(folder)?.map(|file| ("", file));
    let entries = own.chain(included.map(|file| ("include/", file)));
    let named = entries.filter_map(|(prefix, file)| {
        let name = file.to_str()?.strip_suffix(".wgsl")?;
        let is_ignored =
            name.starts_with('.') || (prefix.is_empty() && WINDOW_FILES.contains(&name));
        (!is_ignored).then(|| (format!("{prefix}{name}"), folder.join(prefix).join(&file)))
    });
    Ok(named.collect())
}

/// A warning of the files that look like shaders, but are not where or what `list` looks for.
pub(super) fn overlooked(folder: &Path) -> Option<Diagnostic> {
    // A folder that is also someone's home must not take long.
    const MAX_ENTRIES: usize = 2000;
    let read = list(folder).ok()?.into_values().filter_map(|path| files::canonical(&path));
    let read = Vec::from_iter(read);
    let is_shown = |name: &OsStr| !name.as_encoded_bytes().starts_with(b".");
    let walk = folders::walk(folder).min_depth(1).max_depth(2).into_iter();
    let entries = walk.filter_entry(|entry| is_shown(entry.file_name())).take(MAX_ENTRIES);
    let missed = Vec::from_iter(entries.flatten().map(|entry| entry.into_path()).filter(|path| {
        let name = path.to_string_lossy().to_lowercase();
        (name.ends_with(".wgsl") || name.ends_with(".wgsl.txt"))
            && files::canonical(path).is_some_and(|path| !read.contains(&path))
    }));
    let more = match missed.len() {
        0 | 1 => String::new(),
        count => format!(", and nor are {} more", count - 1),
    };
    let message = format!("{} is not read{more}", missed.first()?.display());
    let help =
        "a pass goes in the folder itself and any other file in `include`, ending in `.wgsl`";
    Some(Diagnostic::warning("shader", message).help(help))
}

/// Reads every WGSL file of a folder, which must have at least one.
pub(super) fn read(folder: &Path) -> Result<Files, Error> {
    let fail = |cause: &str| {
        let message = format!("cannot read shaders from {}: {cause}", folder.display());
        let help = match files::is_file(folder) {
            true => "`--shaders` takes a folder, and `--effect` one file",
            false => "`cub3d bench --write-shaders DIR` writes the built-in ones as a start",
        };
        Error::file(Diagnostic::error("shader", message).help(help))
    };
    let paths = list(folder).map_err(|cause| fail(&describe_io_error(&cause)))?;
    if paths.is_empty() {
        return Err(fail("it has no `.wgsl` file"));
    }
    let mut report = Report::default();
    let read =
        |(name, path): (String, PathBuf)| Some((name, files::read_source(&path, &mut report)?));
    let files = paths.into_iter().filter_map(read).collect();
    if report.has_errors() { Err(Error::file(report)) } else { Ok(files) }
}

/// The renderer that a folder is for. A file can tell by its header or by its name. Where none
/// does, the choice decides, and `auto` means the software renderer, as in the first release.
pub(super) fn renderer_of(files: &Files, choice: RendererChoice) -> Result<RendererKind, Error> {
    use RendererKind::{Gpu, Software};
    let [on_gpu, in_software] = [Gpu, Software].map(|kind| builtin(kind).files);
    let kind_of = |name: &str, source: &Arc<Source>| {
        // A new include file may have any name, so only a pass's name tells.
        let is_pass = !name.starts_with("include/");
        match (on_gpu.contains_key(name), in_software.contains_key(name)) {
            _ if Headed::parse(source.whole().text).revision.is_some() => Some(Gpu),
            (true, false) if is_pass => Some(Gpu),
            (false, true) if is_pass => Some(Software),
            _ => None,
        }
    };
    let first_for = |kind: RendererKind| {
        let found = files.iter().find(|(name, source)| kind_of(name, source) == Some(kind));
        found.map(|(_, source)| source.path().display())
    };
    let is_gpu_include =
        |name: &String| on_gpu.contains_key(name) && !in_software.contains_key(name);
    let is_software_include =
        |name: &String| in_software.contains_key(name) && !on_gpu.contains_key(name);
    let conflict = |path, kind: RendererKind, asked: RendererKind| {
        let (kind, asked) = (kind.name(), asked.name());
        let cause = format!(
            "{path} is for `--renderer {kind}`, so `--shaders` cannot take it with `--renderer {asked}`"
        );
        Err(Error::argument(cause))
    };
    match (first_for(Gpu), first_for(Software), choice) {
        (Some(gpu), Some(software), _) => {
            let message = format!("{gpu} is for the GPU renderer, and {software} for the other");
            let help = "give each renderer a folder of its own";
            Err(Error::file(Diagnostic::error("shader", message).help(help)))
        }
        (Some(path), None, RendererChoice::Software) => conflict(path, Gpu, Software),
        (None, Some(path), RendererChoice::Gpu) => conflict(path, Software, Gpu),
        (Some(_), ..) | (.., RendererChoice::Gpu) => Ok(Gpu),
        (None, None, RendererChoice::Auto)
            if files.keys().any(is_gpu_include) && !files.keys().any(is_software_include) =>
        {
            Ok(Gpu)
        }
        _ => Ok(Software),
    }
}

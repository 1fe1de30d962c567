//! What is already where an export is to go, and whether it is somebody's work.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::stamp::{fingerprint, stamp_of};
use super::{Export, workbook};
use crate::platform::{files, folders};
use crate::tables::config::FILE_NAME;
use crate::tables::files::{Format, MAX_FILE_MIB, is_skipped};
use crate::tables::grid::{Sheet, blocks, xlsx};
use crate::tables::{Files, Side};

/// Whether the file is a workbook that `tables export` wrote, and that nobody has changed since.
pub(crate) fn is_untouched_workbook(path: &Path) -> bool {
    let Ok(bytes) = files::read_start(path, MAX_FILE_MIB << 20) else { return false };
    // The first release stamped nothing, so its workbooks are compared with a new export of them.
    let exported_again = || {
        let sheets: Vec<_> = xlsx::read(path, &bytes).ok()?.into_iter().map(Arc::new).collect();
        let is_exportable = sheets.iter().all(|sheet| !blocks(sheet).is_empty());
        fingerprint(&is_exportable.then(|| workbook::write(&sheets, &Default::default()))?.ok()?)
    };
    xlsx::unpacks_within_limit(&bytes).is_ok_and(|is_within| is_within)
        && stamp_of(&bytes)
            .or_else(exported_again)
            .is_some_and(|it| Some(it) == fingerprint(&bytes))
}

/// A sheet that an export would be read together with.
pub(crate) struct Neighbour {
    pub(crate) file: PathBuf,
    /// The folder of tables that it belongs to.
    pub(crate) folder: PathBuf,
}

impl Export<'_> {
    /// Finds a sheet at `folder` that is not just an earlier export of the same data.
    pub(crate) fn different_sheet_at(&self, folder: &Path) -> Option<Neighbour> {
        let folder = files::canonical(folder).or_else(|| files::canonical(folder.parent()?))?;
        let (folder, sheets) = match folder.ancestors().find(|it| has_settings_or_schemas(it)) {
            Some(root) => (root, Files::read(root).sheets),
            None => (&*folder, loose_sheets(&folder)),
        };
        let mut declared = sheets.iter().filter(|sheet| !blocks(sheet).is_empty()).peekable();
        declared.peek()?;
        let own = self.sheets_in_every_form();
        let different = declared.find(|sheet| !own.iter().any(|own| own.has_cells_of(sheet)))?;
        Some(Neighbour { file: different.path().to_owned(), folder: folder.to_owned() })
    }

    fn sheets_in_every_form(&self) -> Vec<Arc<Sheet>> {
        let forms = [Side::Both, Side::Client, Side::Server].into_iter().flat_map(|side| {
            [false, true].map(|is_text_only| Export { side, is_text_only, ..*self })
        });
        forms.flat_map(|export| export.sheets().unwrap_or_default()).collect()
    }
}

fn sources_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let paths = folders::list(folder).into_iter().flatten().map(|name| folder.join(name));
    paths.filter(|path| !is_skipped(path))
}

fn has_settings_or_schemas(folder: &Path) -> bool {
    sources_in(folder)
        .any(|path| path.ends_with(FILE_NAME) || Format::of(&path) == Some(Format::Schema))
}

/// The sheets directly in an ordinary folder, where exports of different data can lie side by side.
fn loose_sheets(folder: &Path) -> Vec<Arc<Sheet>> {
    let is_work = |path: &PathBuf| match Format::of(path) {
        Some(Format::Workbook) => !is_untouched_workbook(path),
        format => format.is_some(),
    };
    let sheets = sources_in(folder).filter(is_work).flat_map(|path| {
        let bytes = files::read(&path, MAX_FILE_MIB).unwrap_or_default();
        Files::in_memory([(&*path, &*bytes)]).sheets
    });
    sheets.filter(|sheet| !blocks(sheet).is_empty()).collect()
}

//! What the rules of the stage `pre` can call: the files, and the sheets as bare text.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rhai::{Array, Dynamic, Engine};

use crate::platform::files;
use crate::source::Report;
use crate::tables::Files;
use crate::tables::export::title;
use crate::tables::files::{Format, MAX_FILE_MIB, walk};
use crate::tables::grid::{At, Sheet};
use crate::tables::site::Site;

/// All that is in the folder of tables, even what `sources` leaves out.
#[derive(Clone)]
pub(super) struct Inputs {
    folder: PathBuf,
    paths: Vec<PathBuf>,
    sheets: Vec<Arc<Sheet>>,
}

#[derive(Clone)]
pub(super) struct SheetText(Arc<Sheet>);

impl SheetText {
    /// Rows and columns count from 1, as in a spreadsheet.
    fn at(&self, row: i64, column: i64) -> Option<At> {
        let from_one = |number: i64| usize::try_from(number).ok()?.checked_sub(1);
        let at = At { row: from_one(row)?, column: from_one(column)? };
        (at.row < self.0.height() && at.column < self.0.width()).then_some(at)
    }

    pub(super) fn site(&self, row: i64, column: i64) -> Site {
        let at = self.at(row, column).unwrap_or_default();
        Site::Cell { sheet: self.0.clone(), at, heading_row: None }
    }
}

impl Inputs {
    pub(super) fn of(inputs: &Files) -> Self {
        let (folder, mut sheets) = (inputs.folder.clone(), inputs.sheets.clone());
        let mut paths = Vec::from_iter(sheets.iter().map(|sheet| sheet.path().to_owned()));
        // Files that came from memory have no paths, and no folder to look in.
        let on_disk = inputs.paths.first().map(|_| walk(&folder, &mut Report::default(), |it| it));
        for path in
            on_disk.into_iter().flatten().filter(|it| files::is_file(it) && !inputs.is_built(it))
        {
            if Format::of(&path).is_some() && !inputs.paths.contains(&path) {
                let bytes = files::read(&path, MAX_FILE_MIB).unwrap_or_default();
                sheets.extend(Files::in_memory([(&*path, &*bytes)]).sheets);
            }
            paths.push(path);
        }
        paths.sort();
        paths.dedup();
        Self { folder, paths, sheets }
    }

    pub(super) fn register(&self, engine: &mut Engine) {
        let folder = self.folder.clone();
        let inside = move |path: &Path| {
            path.strip_prefix(&folder).unwrap_or(path).to_string_lossy().replace('\\', "/")
        };
        let paths = Array::from_iter(self.paths.iter().map(|path| inside(path).into()));
        let sheets =
            Array::from_iter(self.sheets.iter().map(|it| Dynamic::from(SheetText(it.clone()))));
        engine
            .register_fn("files", move || paths.clone())
            .register_fn("sheets", move || sheets.clone())
            .register_type_with_name::<SheetText>("sheet")
            .register_get("file", move |it: &mut SheetText| inside(it.0.path()))
            .register_get("name", |it: &mut SheetText| title(&it.0))
            .register_get("height", |it: &mut SheetText| it.0.height() as i64)
            .register_get("width", |it: &mut SheetText| it.0.width() as i64)
            .register_fn("text", |it: &mut SheetText, row: i64, column: i64| {
                it.at(row, column).map_or("", |at| it.0.text(at.row, at.column)).to_owned()
            });
    }
}

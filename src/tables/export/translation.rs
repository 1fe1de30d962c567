//! The strings marked `text`: a table for each group, with `id`, `namespace` and `text`.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use serde_json::Value as Json;

use crate::source::Diagnostic;
use crate::tables::database::Database;
use crate::tables::grid::Sheet;
use crate::tables::texts::Group;
use crate::tables::value::Side;

const COLUMNS: [&str; 3] = ["id", "namespace", "text"];

fn tables(database: &Database, side: Side) -> impl Iterator<Item = (&str, Vec<[String; 3]>)> {
    let groups =
        database.texts.0.values().map(move |group| (group.name.written(), rows(group, side)));
    groups.filter(|(_, rows)| !rows.is_empty())
}

fn rows(group: &Group, side: Side) -> Vec<[String; 3]> {
    let namespace = group.namespace.as_ref().map_or("", |(namespace, _)| namespace);
    let mut counts: HashMap<&str, usize> = HashMap::new();
    let included = group.strings.iter().filter(|it| it.sides.iter().all(|own| own.is_in(side)));
    let rows = included.map(|string| {
        let id = match *counts.entry(&string.id).and_modify(|count| *count += 1).or_insert(1) {
            1 => string.id.clone(),
            count => format!("{}#{count}", string.id),
        };
        [id, namespace.to_owned(), string.text.clone()]
    });
    rows.collect()
}

pub(super) fn json(database: &Database, side: Side) -> Json {
    let object = |row: [String; 3]| COLUMNS.into_iter().zip(row).collect::<Json>();
    let array = |rows: Vec<_>| rows.into_iter().map(object).collect::<Json>();
    tables(database, side).map(|(name, rows)| (name, array(rows))).collect()
}

pub(super) fn sheets(database: &Database, side: Side) -> Result<Vec<Arc<Sheet>>, Diagnostic> {
    let sheets = tables(database, side).map(|(name, rows)| {
        let mut sheet = Sheet::new(Path::new(name), None);
        sheet.set_row(0, [format!(":table {name}").as_str(), "Text to translate"])?;
        sheet.set_row(1, [":field"].into_iter().chain(COLUMNS))?;
        sheet.set_row(2, [":type", "string", "string", "string"])?;
        for row in &rows {
            let escaped = row.iter().map(|text| if text == "-" { r"\-" } else { text });
            sheet.set_row(sheet.height(), [""].into_iter().chain(escaped))?;
        }
        Ok(Arc::new(sheet))
    });
    sheets.collect()
}

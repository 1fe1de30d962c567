//! Sheets with only what one side gets. Memos, dropped fields and notes may be about the other
//! side, so they go too.

use std::sync::Arc;

use crate::source::Diagnostic;
use crate::tables::database::{Contents, StoredEntity};
use crate::tables::entity::{Entity, HeaderRow};
use crate::tables::grid::Sheet;
use crate::tables::{Database, Files, Side};

pub(super) fn sheets(
    files: &Files,
    database: &Database,
    side: Side,
) -> Result<Vec<Arc<Sheet>>, Diagnostic> {
    let is_generated =
        |it: &StoredEntity| matches!(it.contents, Contents::Rows(_)) && it.columns.is_none();
    let included = database.stored.values().filter(|it| it.side.is_in(side) && !is_generated(it));
    let mut entities: Vec<_> =
        included.filter_map(|it| Some((it.entity.as_deref()?, it))).collect();
    entities.sort_by_key(|(entity, _)| entity.block.corner());
    let sheets = files.sheets.iter().map(|source| {
        let mut sheet = Sheet::new(source.path(), source.tab());
        for (entity, stored) in entities.iter().filter(|it| Arc::ptr_eq(&it.0.sheet, source)) {
            append(&mut sheet, entity, &kept_columns(entity, stored, side))?;
        }
        Ok(Arc::new(sheet))
    });
    sheets.collect()
}

fn kept_columns(entity: &Entity, stored: &StoredEntity, side: Side) -> Vec<usize> {
    let is_kept = |column: &usize| match &stored.columns {
        Some(fields) => fields.iter().any(|(at, own)| at == column && own.is_in(side)),
        None => !entity.header(HeaderRow::Field, *column).starts_with('#'),
    };
    [entity.block.columns.start].into_iter().chain(entity.columns().filter(is_kept)).collect()
}

/// Stacks the entity below what is there, after a blank row.
fn append(sheet: &mut Sheet, entity: &Entity, columns: &[usize]) -> Result<(), Diagnostic> {
    let (source, corner) = (&entity.sheet, entity.block.corner());
    let declaration = entity.block.columns.clone().take(2).map(|at| source.text(corner.row, at));
    sheet.set_row(sheet.height() + usize::from(sheet.height() > 0), declaration)?;
    for row in entity.block.rows.clone().skip(1) {
        // A row that is left blank adds no height, and so does not end the entity.
        sheet.set_row(sheet.height(), columns.iter().map(|&column| source.text(row, column)))?;
    }
    Ok(())
}

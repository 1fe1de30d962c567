//! Giving a workbook's columns their drop-down lists.

use std::collections::HashMap;
use std::sync::Arc;

use rust_xlsxwriter::utility::{cell_range_absolute, quote_sheet_name};
use rust_xlsxwriter::{DataValidation, Formula, Workbook, XlsxError};

use super::lists::{List, Lists, column_key};
use crate::tables::grid::{Block, Kind, Sheet, blocks, declaration};
use crate::tables::name::pascal;

/// The tab that holds lists too long to be written in place. Its `#` keeps it from being read.
const LISTS_TAB: &str = "#lists";
/// How many rows below the last table of a tab have lists, and are listed, for new rows.
const SPARE_ROWS: usize = 200;

/// Where the cells of one column are.
struct Cells {
    tab: usize,
    first: u32,
    last: u32,
    column: u16,
}

/// `tabs` has the name of each sheet's tab, in the workbook's order.
pub(super) fn add(
    workbook: &mut Workbook,
    sheets: &[Arc<Sheet>],
    tabs: &[String],
    lists: &Lists,
) -> Result<(), XlsxError> {
    let mut columns = Vec::new();
    for (tab, sheet) in sheets.iter().enumerate() {
        let tables =
            blocks(sheet).into_iter().filter(|it| it.kind == Kind::Table && !it.is_disabled);
        tables
            .for_each(|block| columns.extend(columns_of(tab, sheet, &block).into_iter().flatten()));
    }
    let by_name: HashMap<_, _> = columns.iter().map(|(name, cells)| (name, cells)).collect();
    let range = |tab: &str, first, last, column| {
        let cells = cell_range_absolute(first, column, last, column);
        DataValidation::new()
            .allow_list_formula(Formula::new(format!("={}!{cells}", quote_sheet_name(tab))))
    };
    let mut long_lists: Vec<&Vec<String>> = Vec::new();
    for ((table, key), cells) in &columns {
        let list = match lists.0.get(table).and_then(|it| it.get(key)) {
            Some(List::Labels(labels)) if !labels.is_empty() => {
                DataValidation::new().allow_list_strings(labels).unwrap_or_else(|_| {
                    let known = long_lists.iter().position(|it| *it == labels);
                    long_lists.extend(known.is_none().then_some(labels));
                    let column = known.unwrap_or(long_lists.len() - 1) as u16;
                    range(LISTS_TAB, 0, labels.len() as u32 - 1, column)
                })
            }
            // The table may be in another workbook, or on the other side.
            Some(List::Keys(table, key)) => match by_name.get(&(table.clone(), key.clone())) {
                Some(keys) => range(&tabs[keys.tab], keys.first, keys.last, keys.column),
                None => continue,
            },
            _ => continue,
        };
        // An alias, a number or `-` is right too, so other values are let through.
        let list = list.show_error_message(false);
        let tab = workbook.worksheet_from_index(cells.tab)?;
        tab.add_data_validation(cells.first, cells.column, cells.last, cells.column, &list)?;
    }
    if !long_lists.is_empty() {
        let tab = workbook.add_worksheet().set_name(LISTS_TAB)?.set_hidden(true);
        for (column, labels) in (0..).zip(long_lists) {
            tab.write_column(0, column, labels)?;
        }
    }
    Ok(())
}

/// Each column of a table that has room for rows, by the table's name and its [`column_key`].
fn columns_of(tab: usize, sheet: &Sheet, block: &Block) -> Option<Vec<((String, String), Cells)>> {
    let (corner, headings) = (block.corner(), block.row_marked(sheet, ":field")?);
    let name = pascal(declaration(sheet.text(corner.row, corner.column))?.1.split('(').next()?);
    let first =
        block.rows.clone().rfind(|&row| sheet.text(row, corner.column).starts_with(':'))? + 1;
    let end = block.rows.end + if block.rows.end == sheet.height() { SPARE_ROWS } else { 0 };
    let columns =
        block.columns.clone().skip(1).filter(|&it| !sheet.text(headings, it).starts_with('#'));
    let columns = columns.map(|column| {
        let cells = Cells { tab, first: first as u32, last: end as u32 - 1, column: column as u16 };
        ((name.clone(), column_key(sheet.text(headings, column))), cells)
    });
    (first < end).then(|| columns.collect())
}

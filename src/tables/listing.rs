//! The fixed columns of an enum or a constant set.

use super::entity::{Entity, HeaderRow};
use super::faults::Faults;
use super::site::Site;
use super::suggest::suggest;
use crate::source::quoted;

/// Returns the cells under `names` for each valid row. The first `required` must be filled.
pub(super) fn rows<'a, const N: usize>(
    entity: &'a Entity,
    names: [&str; N],
    required: usize,
    faults: &Faults,
) -> Option<Vec<[(&'a str, Site); N]>> {
    let columns = columns(entity, names, required, faults)?;
    let mut rows = Vec::new();
    for row in entity.data_rows() {
        let cells = columns.map(|column| match column {
            Some(column) => (entity.sheet.text(row, column), entity.site(row, column)),
            None => ("", entity.declaration()),
        });
        let has_defect = columns.iter().flatten().any(|&column| entity.has_defect(row, column));
        if has_defect || cells.iter().all(|(text, _)| text.is_empty()) {
            continue;
        }
        match (0..required).find(|&index| cells[index].0.is_empty()) {
            Some(blank) => {
                faults.add(cells[blank].1.error("blank", format!("`{}` is blank", names[blank])));
            }
            None => rows.push(cells),
        }
    }
    Some(rows)
}

fn columns<const N: usize>(
    entity: &Entity,
    names: [&str; N],
    required: usize,
    faults: &Faults,
) -> Option<[Option<usize>; N]> {
    if entity.is_broken {
        return None;
    }
    let mut columns = [None; N];
    let site = |column| entity.header_site(HeaderRow::Field, column);
    for column in entity.columns() {
        let heading = entity.header(HeaderRow::Field, column);
        match names.iter().position(|name| name.eq_ignore_ascii_case(heading)) {
            Some(index) => match columns[index] {
                Some(first) => {
                    let what = format!("the column {}", quoted(heading));
                    faults.add(site(column).repeats("duplicate-column", &what, &site(first)));
                }
                None => columns[index] = Some(column),
            },
            None if heading.is_empty() => entity.refuse_unnamed(column, faults),
            None if heading.starts_with('#') => {}
            None => {
                let message = format!("{} cannot have a column {}", entity.name, quoted(heading));
                let fault = site(column).error("unknown-column", message);
                faults.add(suggest(fault, heading, names.into_iter()));
            }
        }
    }
    (0..required).find(|&index| columns[index].is_none()).map_or(Some(columns), |missing| {
        let message = format!("{} needs a column `{}`", entity.name, names[missing]);
        faults.refuse(site(entity.block.columns.start).error("missing-column", message))
    })
}

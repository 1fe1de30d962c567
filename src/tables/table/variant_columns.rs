//! Grouping the `:variant` columns of a header by their field.

use std::collections::BTreeMap;

use super::header::Header;
use crate::source::quoted;
use crate::tables::entity::HeaderRow;
use crate::tables::faults::{Faults, all};

/// Gathers the columns that have one name, and lets the default one stand for them.
pub(super) fn group(header: &mut Header, faults: &Faults) -> Option<()> {
    let mut groups: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (id, column) in header.columns.iter().enumerate() {
        groups.entry(column.identity()).or_default().push(id);
    }
    all(groups.into_values().map(|ids| {
        check_labels(header, &ids, faults)?;
        let default = ids.iter().copied().find(|&id| header.columns[id].label.is_empty());
        let lead = default.unwrap_or(ids[0]);
        for &id in ids.iter().filter(|&&id| id != lead) {
            check_repeats(header, id, lead, faults);
            header.columns[id].side = header.columns[lead].side;
        }
        header.columns[lead].chosen = default;
        header.columns[lead].alternatives = ids;
        Some(())
    }))
    .map(drop)
}

fn check_labels(header: &Header, ids: &[usize], faults: &Faults) -> Option<()> {
    for (position, &id) in ids.iter().enumerate() {
        let column = &header.columns[id];
        let same_label = |earlier: &&usize| header.columns[**earlier].label == column.label;
        if let Some(&first) = ids[..position].iter().find(same_label) {
            let (row, what) = match column.label.as_str() {
                "" => (HeaderRow::Field, format!("the column name {}", header.quoted_name(id))),
                label => (HeaderRow::Variant, format!("the variant {}", quoted(label))),
            };
            let first = header.site(row, first);
            return faults.refuse(header.site(row, id).repeats("duplicate-column", &what, &first));
        }
        if !column.label.is_empty() && column.plain_name().is_none() {
            let message = "record members and array elements cannot have variants";
            return faults
                .refuse(header.site(HeaderRow::Variant, id).error("bad-variant", message));
        }
    }
    Some(())
}

fn check_repeats(header: &Header, id: usize, lead: usize, faults: &Faults) {
    header.demand_same_type(id, header, lead, faults);
    let (repeat, first) = (&header.columns[id], &header.columns[lead]);
    let is_written = |row| !header.cell(row, id).is_empty();
    let description = |column| header.cell(HeaderRow::Description, column);
    for (row, differs) in [
        (HeaderRow::Field, repeat.tag.is_some() && repeat.tag != first.tag),
        (HeaderRow::Description, description(id) != description(lead)),
        (HeaderRow::Target, repeat.side != first.side),
    ] {
        if differs && is_written(row) {
            let message = "a variant must agree with its field's default column, or else the first";
            let fault = header.site(row, id).error("bad-variant", message);
            faults.add(fault.at(&header.site(row, lead), "this one"));
        }
    }
}

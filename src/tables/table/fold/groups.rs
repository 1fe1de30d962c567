//! Sorting the columns of a record by member, and finding the struct that they stand for.

use super::columns::Columns;
use crate::tables::name::Name;
use crate::tables::notation::Step;
use crate::tables::structs::Field;
use crate::tables::table::header::Written;
use crate::tables::types::{Base, Type};

/// A member's name and its columns.
pub(super) type Group<'a> = (&'a Name, Vec<usize>);

pub(super) enum RecordType {
    /// No struct is named, so each member has its own type.
    AdHoc,
    /// A struct is named. The number is its position in the catalog.
    Struct(usize, Type),
}

pub(super) fn by_member<'a>(
    source: Columns<'a>,
    columns: &[usize],
    depth: usize,
) -> Vec<Group<'a>> {
    let mut groups: Vec<Group> = Vec::new();
    for &id in columns {
        let Some(Step::Member(name)) = source.step(id, depth) else { continue };
        match groups.iter_mut().find(|(known, _)| *known == name) {
            Some((_, columns)) => columns.push(id),
            None => groups.push((name, vec![id])),
        }
    }
    groups
}

/// Decides what kind of record `columns` make. `expected` is what a schema says they are.
pub(super) fn record_type(
    source: Columns,
    columns: &[usize],
    depth: usize,
    groups: &[Group],
    expected: Option<&Type>,
) -> Option<RecordType> {
    let selector =
        columns.iter().copied().find(|&id| source.step(id, depth) == Some(&Step::Selector));
    let first = columns[0];
    if let Some(selector) = selector.filter(|&selector| selector != first) {
        let message = "`$type` must be the first column of its group";
        return source.refuse(source.header.name_site(selector).error("bad-column", message));
    }
    let declared = match expected {
        Some(expected) => Some(expected.clone()),
        None if depth == 0 => None,
        None => claimed_struct(source, columns, depth, groups)?,
    };
    let Some(declared) = declared else {
        return match selector {
            Some(_) => source.refuse_type(first, "bad-type", "`$type` needs an abstract struct"),
            None => Some(RecordType::AdHoc),
        };
    };
    let id = match (declared.base, declared.form.array) {
        (Base::Struct(id), false) => id,
        _ if expected.is_none() => {
            let message = "write the element's type, without `[]`";
            return source.refuse_type(first, "bad-type", message);
        }
        _ => {
            let message = "the schema does not make this member a record";
            return source.refuse(source.header.name_site(first).error("type-mismatch", message));
        }
    };
    let definition = &source.catalog.structs[id];
    if definition.is_abstract != selector.is_some() {
        let name = &definition.name;
        let message = match selector {
            Some(_) => format!("`$type` needs an abstract struct, and {name} is not one"),
            None => format!("{name} is abstract, so its first column must end in `.$type`"),
        };
        return source.refuse_type(first, "bad-type", &message);
    }
    if selector.is_some() && !source.metadata(first).0.is_empty() {
        return source.refuse_type(first, "bad-constraint", "`$type` cannot have constraints");
    }
    Some(RecordType::Struct(id, declared))
}

/// The struct on the first column if it is the whole group's type, and not just that member's.
fn claimed_struct(
    source: Columns,
    columns: &[usize],
    depth: usize,
    groups: &[Group],
) -> Option<Option<Type>> {
    let (first, catalog) = (columns[0], source.catalog);
    let is_blank = |id: usize| matches!(source.header.columns[id].written, Written::Blank);
    let has_blanks = groups.iter().skip(1).any(|(_, columns)| is_blank(columns[0]));
    let column = &source.header.columns[first];
    let (step, is_last) = (&column.path[depth], column.path.len() == depth + 1);
    let Some(id) = column.type_text().and_then(|text| catalog.struct_named(text)) else {
        // A misspelt struct is reported once, and the blank types after it are not further faults.
        let is_meant_as_struct = has_blanks || *step == Step::Selector;
        return if is_meant_as_struct { source.written(first).map(|_| None) } else { Some(None) };
    };
    let fits = |field: &Field| {
        let is_deeper = field.resolved.form.array || matches!(field.resolved.base, Base::Struct(_));
        matches!(step, Step::Member(name) if *name == field.name)
            && (is_last || is_deeper || has_blanks)
    };
    let could_be_member = !is_last || catalog.structs[id].separator.is_some();
    let is_claimed = *step == Step::Selector
        || catalog.structs[id].is_broken
        || catalog.fields(id).any(fits)
        || !could_be_member
        || (is_last && has_blanks);
    if is_claimed { source.written(first) } else { Some(None) }
}

/// Reports each member that neither the struct nor its variants have. Returns false if there is one.
pub(super) fn check_members(source: Columns, id: usize, groups: &[Group]) -> bool {
    let Columns { header, catalog } = source;
    let definition = &catalog.structs[id];
    let of_variants = definition.variants.iter().flat_map(|&it| &catalog.structs[it].own_fields);
    let known = catalog.fields(id).chain(of_variants).map(|field| &field.name);
    let mut is_valid = true;
    for (name, columns) in groups.iter().filter(|it| !known.clone().any(|known| known == it.0)) {
        let message = format!("{} has no field {name}", definition.name);
        let fault = header.name_site(columns[0]).error("unknown-column", message);
        catalog.faults.add(catalog.faults.suggest(
            fault,
            name.written(),
            known.clone().map(Name::written),
        ));
        is_valid = false;
    }
    is_valid
}

//! Reading a table's header rows into a [`Header`].

use std::collections::HashMap;
use std::sync::Arc;

use super::header::{Column, Header, Written};
use super::variant_columns;
use crate::tables::catalog::Catalog;
use crate::tables::entity::{Entity, HeaderRow};
use crate::tables::faults::{Faults, all};
use crate::tables::model::Tombstone;
use crate::tables::name::Name;
use crate::tables::naming::Role;
use crate::tables::notation::{Heading, Step, TypeText};
use crate::tables::value::Side;

pub(super) fn read_header(entity: &Arc<Entity>, catalog: &Catalog) -> Option<Header> {
    if entity.is_broken {
        return None;
    }
    let faults = catalog.faults;
    let headings = all(entity.columns().map(|index| read_heading(entity, index, faults)))?;
    let mut header = Header { entity: entity.clone(), columns: Vec::new(), tombstones: Vec::new() };
    let (mut tags, mut matrix_width, mut dropped_key) = (Vec::new(), 0, None);
    for (index, mut heading) in entity.columns().zip(headings) {
        if heading.matrix_id.is_some() {
            heading.path = vec![Step::Member(Name::new("value")), Step::Index(matrix_width)];
            matrix_width += 1;
        }
        if heading.path.is_empty() {
            // A memo has neither a type nor a tag, so a column with either was once a field.
            let was_field =
                heading.tag.is_some() || !entity.header(HeaderRow::Type, index).is_empty();
            let is_named = entity.header(HeaderRow::Field, index).len() > "#".len();
            if was_field && is_named && header.columns.is_empty() {
                dropped_key = dropped_key.or(Some(index));
            }
            if let Some(tag) = heading.tag {
                let name = entity.header(HeaderRow::Field, index).split('@').next();
                let name = name.unwrap_or_default().trim_matches(['#', '*', ' ']).to_owned();
                header.tombstones.push(Tombstone { name, tag });
                tags.push((index, tag));
            }
        } else {
            header.columns.push(read_column(entity, index, heading, catalog));
        }
    }
    if header.columns.is_empty() {
        let message = format!("{} has no columns", entity.name);
        return faults.refuse(entity.declaration().error("missing-column", message));
    }
    if let Some(index) = dropped_key.filter(|_| entity.keys.is_none()) {
        let fault = entity
            .header_site(HeaderRow::Field, index)
            .error("bad-key", "the first field is the primary key, and it is dropped")
            .help("remove its `#`, or name another key in the declaration with `(key=name)`");
        return faults.refuse(fault);
    }
    variant_columns::group(&mut header, faults)?;
    tags.extend(header.fields().filter_map(|(_, column)| Some((column.index, column.tag?))));
    check_tags(&header, tags, faults);
    follow_element_zero(&mut header, faults);
    Some(header)
}

fn read_column(entity: &Entity, index: usize, heading: Heading, catalog: &Catalog) -> Column {
    let faults = catalog.faults;
    let site = |row| entity.header_site(row, index);
    for step in heading.path.iter().filter(|_| heading.matrix_id.is_none()) {
        if let Step::Member(name) = step {
            catalog.naming.check(Role::Field, name, &site(HeaderRow::Field));
        }
    }
    let written = match entity.header(HeaderRow::Type, index) {
        "" => Written::Blank,
        text => (faults.keep(TypeText::parse(text), &site(HeaderRow::Type)))
            .map_or(Written::Broken, Written::Type),
    };
    let side = Side::parse(entity.header(HeaderRow::Target, index));
    Column {
        path: heading.path,
        matrix_id: heading.matrix_id,
        is_starred: heading.is_starred,
        tag: heading.tag,
        side: faults.keep(side, &site(HeaderRow::Target)).unwrap_or(Side::Both),
        label: entity.header(HeaderRow::Variant, index).to_owned(),
        alternatives: Vec::new(),
        chosen: None,
        fallback: None,
        is_ever_missing: false,
        type_index: index,
        model_index: index,
        written,
        index,
    }
}

fn check_tags(header: &Header, mut tags: Vec<(usize, u32)>, faults: &Faults) {
    let site = |index| header.entity.header_site(HeaderRow::Field, index);
    tags.sort_unstable();
    let mut taken = HashMap::new();
    for (index, tag) in tags {
        if let Some(first) = taken.insert(tag, index) {
            faults.add(site(index).repeats("duplicate-tag", &format!("`@{tag}`"), &site(first)));
        }
    }
    let is_later = |step: &Step| matches!(step, Step::Index(1..));
    for column in header.columns.iter().filter(|it| it.tag.is_some()) {
        if column.path.iter().any(is_later) {
            let message = "an array is tagged on element 0 only";
            faults.add(site(column.index).error("bad-tag", message));
        }
    }
}

/// Gives the later elements of indexed arrays the types that were written on element 0.
fn follow_element_zero(header: &mut Header, faults: &Faults) {
    let is_indexed = |it: &Column| it.path.iter().any(|step| matches!(step, Step::Index(_)));
    let indexed: Vec<_> = header.fields().filter(|it| is_indexed(it.1)).map(|it| it.0).collect();
    let by_path: HashMap<_, _> =
        indexed.iter().map(|&id| (header.columns[id].path_identity(), id)).collect();
    for id in indexed {
        let Some(&model) = by_path.get(&header.columns[id].model_identity()) else { continue };
        header.columns[id].model_index = header.columns[model].index;
        if model != id && !matches!(header.columns[model].written, Written::Blank) {
            header.demand_same_type(id, header, model, faults);
            header.columns[id].written = header.columns[model].written.clone();
            header.columns[id].type_index = header.columns[model].index;
        }
    }
}

fn read_heading(entity: &Entity, index: usize, faults: &Faults) -> Option<Heading> {
    match entity.header(HeaderRow::Field, index) {
        "" => {
            entity.refuse_unnamed(index, faults);
            Some(Heading::default())
        }
        text => faults.keep(Heading::parse(text), &entity.header_site(HeaderRow::Field, index)),
    }
}

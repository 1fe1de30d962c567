//! Structs: their fields, their variants, and the rules that tie them together.

use std::collections::HashMap;

use super::parse::{FieldText, StructText};
use crate::tables::catalog::{Catalog, Declared};
use crate::tables::cells::{Cell, CellReader};
use crate::tables::constrain::constrained_type;
use crate::tables::faults::{Faults, all};
use crate::tables::naming::Role;
use crate::tables::notation::MAX_NESTING;
use crate::tables::site::Site;
use crate::tables::structs::{Field, Struct};
use crate::tables::types::Base;
use crate::tables::value::Side;

/// The limit on the variants of one base, since a `$type` cell is compared with each.
const MAX_VARIANTS: usize = 1_024;

pub(super) fn define(texts: &[StructText], catalog: &mut Catalog) {
    catalog.structs = texts.iter().map(|text| define_one(text, texts, catalog)).collect();
    let mut families = vec![Vec::new(); texts.len()];
    for (id, text) in texts.iter().enumerate() {
        if let Some(base) = catalog.structs[id].base {
            families[base].push(text);
            catalog.structs[base].variants.extend((!text.is_removed).then_some(id));
        }
    }
    let mut depths = vec![None; texts.len()];
    for (id, text) in texts.iter().enumerate() {
        let numbers = families[id].iter().map(|variant| (variant.number, &variant.site));
        check_numbers(numbers, "variant", catalog.faults);
        let is_valid = [
            check_family(id, text, catalog),
            check_packing(id, catalog),
            depth(id, &mut Vec::new(), &mut depths, catalog).map(drop),
        ];
        catalog.structs[id].is_broken |= is_valid.contains(&None);
    }
    for id in 0..texts.len() {
        // A base and its variants are read as one, so a fault in any breaks them all.
        let this = &catalog.structs[id];
        let mut family = this.variants.iter().chain(&this.base);
        catalog.structs[id].is_broken |= family.any(|&kin| catalog.structs[kin].is_broken);
    }
    check_defaults(texts, catalog);
}

fn define_one(text: &StructText, texts: &[StructText], catalog: &Catalog) -> Struct {
    let faults = catalog.faults;
    let refuse = |message: &str| faults.add(text.site.error("bad-struct", message));
    if text.is_abstract && text.base.is_some() {
        refuse("inheritance is one level, so an abstract struct cannot extend another");
    }
    if text.is_abstract && text.separator.is_some() {
        refuse("an abstract struct cannot be packed");
    }
    if text.is_removed && text.number.is_none() {
        refuse("only a numbered variant can be `removed`");
    }
    let base = text.base.as_ref().filter(|_| !text.is_abstract).map(|(name, site)| {
        match catalog.find(name) {
            Some(Declared::Struct(base)) if texts[base].is_abstract => Some(base),
            _ => {
                let fault = site.error("bad-struct", format!("{name} is not an abstract struct"));
                let bases = texts.iter().filter(|it| it.is_abstract).map(|it| it.name.written());
                faults.refuse(faults.suggest(fault, name.written(), bases))
            }
        }
    });
    check_numbers(text.fields.iter().map(|field| (field.tag, &field.site)), "field", faults);
    let live = text.fields.iter().filter(|field| !field.is_removed && !text.is_removed);
    let fields = all(live.map(|field| define_field(field, texts, catalog)));
    Struct {
        name: text.name.clone(),
        description: text.description.clone(),
        number: text.number,
        is_abstract: text.is_abstract,
        separator: text.separator,
        variants: Vec::new(),
        is_broken: text.is_broken || fields.is_none() || base == Some(None),
        is_removed: text.is_removed,
        own_fields: fields.unwrap_or_default(),
        base: base.flatten(),
    }
}

fn define_field(text: &FieldText, texts: &[StructText], catalog: &Catalog) -> Option<Field> {
    catalog.naming.check(Role::Field, &text.name, &text.site);
    let mut resolved = constrained_type(&text.written, catalog, &text.type_site)?;
    if let Base::Struct(id) = resolved.base
        && (texts[id].is_abstract || texts[id].is_removed)
    {
        let why = if texts[id].is_abstract { "abstract" } else { "removed" };
        let message = format!("{} is {why}, and cannot be a field's type", texts[id].name);
        return catalog.faults.refuse(text.type_site.error("bad-type", message));
    }
    resolved.default = text.default.as_ref().map(|(default, _)| default.as_str().into());
    let (name, description) = (text.name.clone(), text.description.clone());
    Some(Field { name, description, resolved, site: text.site.clone() })
}

/// Checks that all have an `@` number or none has, and that no two have the same.
fn check_numbers<'a>(
    numbers: impl Iterator<Item = (Option<u32>, &'a Site)> + Clone,
    what: &str,
    faults: &Faults,
) {
    let Some((_, numbered)) = numbers.clone().find(|(number, _)| number.is_some()) else { return };
    let mut taken = HashMap::new();
    for (number, site) in numbers {
        let Some(number) = number else {
            let message = format!("this {what} needs an `@` number, since another has one");
            faults.add(site.error("bad-tag", message).at(numbered, "this one"));
            continue;
        };
        if let Some(first) = taken.insert(number, site) {
            faults.add(site.repeats("duplicate-tag", &format!("`@{number}`"), first));
        }
    }
}

/// Checks that field names are unique in a struct, and have one type across a base's variants.
fn check_family(id: usize, text: &StructText, catalog: &Catalog) -> Option<()> {
    let (this, faults) = (&catalog.structs[id], catalog.faults);
    let mut named = HashMap::new();
    for field in catalog.fields(id) {
        if let Some(first) = named.insert(field.name.pascal(), &field.site) {
            let what = format!("the field name {}", field.name);
            return faults.refuse(field.site.repeats("duplicate-name", &what, first));
        }
    }
    if this.is_abstract && this.variants.is_empty() && text.base.is_none() {
        let message = format!("{} is abstract, and no struct extends it", this.name);
        return faults.refuse(text.site.error("bad-struct", message));
    }
    if this.variants.len() > MAX_VARIANTS {
        let message = format!("a struct can have {MAX_VARIANTS} variants, and no more");
        return faults.refuse(text.site.error("too-large", message));
    }
    let mut shared: HashMap<&str, &Field> = HashMap::new();
    for field in this.variants.iter().flat_map(|&variant| &catalog.structs[variant].own_fields) {
        let first = *shared.entry(field.name.pascal()).or_insert(field);
        if !first.resolved.agrees_with(&field.resolved) {
            let message = format!("variants share the column {}, so it has one type", field.name);
            let fault = field.site.error("type-mismatch", message);
            return faults.refuse(fault.at(&first.site, "this has another"));
        }
    }
    Some(())
}

fn check_packing(id: usize, catalog: &Catalog) -> Option<()> {
    let is_packed = catalog.structs[id].separator.is_some();
    let is_many = |field: &&Field| field.resolved.form.array || field.resolved.base.is_record();
    catalog.fields(id).filter(|_| is_packed).find(is_many).map_or(Some(()), |field| {
        let message = "a packed struct can only have single values and references";
        catalog.faults.refuse(field.site.error("bad-struct", message))
    })
}

/// How many levels of structs this one has. `outer` has those that it was reached through.
fn depth(
    id: usize,
    outer: &mut Vec<usize>,
    known: &mut [Option<Option<usize>>],
    catalog: &Catalog,
) -> Option<usize> {
    if let Some(depth) = known[id] {
        return depth;
    }
    outer.push(id);
    let found = catalog.fields(id).try_fold(1, |deepest, field| {
        let Base::Struct(inner) = field.resolved.base else { return Some(deepest) };
        if outer.contains(&inner) {
            let message = format!("{} contains itself", catalog.structs[inner].name);
            return catalog.faults.refuse(field.site.error("struct-cycle", message));
        }
        let is_room = outer.len() < MAX_NESTING;
        let levels = if is_room { depth(inner, outer, known, catalog)? + 1 } else { usize::MAX };
        if levels > MAX_NESTING {
            let message = format!("structs nest deeper than {MAX_NESTING} levels");
            return catalog.faults.refuse(field.site.error("too-deep", message));
        }
        Some(deepest.max(levels))
    });
    outer.pop();
    known[id] = Some(found);
    found
}

/// Reads each default, even if no cell is blank. What one refers to is checked where it is used.
fn check_defaults(texts: &[StructText], catalog: &Catalog) {
    let is_broken = |base| matches!(base, Base::Struct(id) if catalog.structs[id].is_broken);
    let mut reader = CellReader::new(catalog);
    for (text, defined) in texts.iter().zip(&catalog.structs) {
        let live = text.fields.iter().filter(|field| !field.is_removed);
        for (written, field) in live.zip(&defined.own_fields) {
            let Some((default, site)) = &written.default else { continue };
            if let Some(obstacle) = catalog.obstacle_to_one_cell(&field.resolved) {
                catalog
                    .faults
                    .add(site.error("bad-type", "a default fills one cell").note(obstacle));
            } else if !is_broken(field.resolved.base) {
                let cell = Cell { site: site.clone(), side: Side::Both, field: "", variant: "" };
                reader.read(&field.resolved, default, &cell);
            }
        }
    }
}

//! Groups of columns that make a record: an ad hoc one, a declared struct or a polymorphic one.

use super::Folder;
use crate::tables::name::Name;
use crate::tables::notation::Step;
use crate::tables::schema::Field;
use crate::tables::table::header::Written;
use crate::tables::table::shape::{Layout, Members, Variant};
use crate::tables::types::{Base, Type};

/// A member's name and its columns.
type Group<'a> = (&'a Name, Vec<usize>);

impl<'a> Folder<'a> {
    pub(super) fn group(
        &mut self,
        columns: &[usize],
        depth: usize,
        expected: Option<&Type>,
    ) -> Option<Layout> {
        let groups = self.by_member(columns, depth);
        let selector =
            columns.iter().copied().find(|&id| self.step(id, depth) == Some(&Step::Selector));
        let first = columns[0];
        if let Some(selector) = selector.filter(|&selector| selector != first) {
            let message = "`$type` must be the first column of its group";
            return self.refuse(self.header.name_site(selector).error("bad-column", message));
        }
        let declared = match expected {
            Some(expected) => Some(expected.clone()),
            None if depth == 0 => None,
            None => self.claimed_struct(columns, depth, &groups)?,
        };
        let id = match declared.as_ref().map(|declared| (declared.base, declared.form.array)) {
            Some((Base::Struct(id), false)) => id,
            None if selector.is_some() => {
                return self.refuse_type(first, "bad-type", "`$type` needs an abstract struct");
            }
            None => {
                let members = groups
                    .iter()
                    .map(|(name, columns)| ((*name).clone(), self.fold(columns, depth + 1, None)));
                return Some(Layout::Record { members: members.collect(), is_optional: false });
            }
            Some(_) if expected.is_none() => {
                return self.refuse_type(
                    first,
                    "bad-type",
                    "write the element's type, without `[]`",
                );
            }
            Some(_) => {
                let message = "the schema does not make this member a record";
                return self.refuse(self.header.name_site(first).error("type-mismatch", message));
            }
        };
        let definition = &self.catalog.structs[id];
        if definition.is_abstract != selector.is_some() {
            let name = &definition.name;
            return self.refuse_type(
                first,
                "bad-type",
                &match selector {
                    Some(_) => format!("`$type` needs an abstract struct, and {name} is not one"),
                    None => format!("{name} is abstract, so its first column must end in `.$type`"),
                },
            );
        }
        if selector.is_some() && !self.metadata(first).0.is_empty() {
            return self.refuse_type(first, "bad-constraint", "`$type` cannot have constraints");
        }
        self.enclosing.extend(declared);
        let layout = self.declared(id, &groups, first, depth);
        self.enclosing.pop();
        layout
    }

    fn by_member(&self, columns: &[usize], depth: usize) -> Vec<Group<'a>> {
        let mut groups: Vec<Group> = Vec::new();
        for &id in columns {
            let Some(Step::Member(name)) = self.step(id, depth) else { continue };
            match groups.iter_mut().find(|(known, _)| *known == name) {
                Some((_, columns)) => columns.push(id),
                None => groups.push((name, vec![id])),
            }
        }
        groups
    }

    /// The struct on the first column if it is the whole group's type, and not just that member's.
    fn claimed_struct(
        &self,
        columns: &[usize],
        depth: usize,
        groups: &[Group],
    ) -> Option<Option<Type>> {
        let (first, catalog) = (columns[0], self.catalog);
        let is_blank = |id: usize| matches!(self.header.columns[id].written, Written::Blank);
        let has_blanks = groups.iter().skip(1).any(|(_, columns)| is_blank(columns[0]));
        let column = &self.header.columns[first];
        let (step, is_last) = (&column.path[depth], column.path.len() == depth + 1);
        let Some(id) = column.type_text().and_then(|text| catalog.struct_named(text)) else {
            // A misspelt struct is the one fault, and the blank types after it are not more.
            let is_meant_as_struct = has_blanks || *step == Step::Selector;
            return if is_meant_as_struct { self.written(first).map(|_| None) } else { Some(None) };
        };
        let fits = |field: &Field| {
            let is_deeper =
                field.resolved.form.array || matches!(field.resolved.base, Base::Struct(_));
            matches!(step, Step::Member(name) if *name == field.name)
                && (is_last || is_deeper || has_blanks)
        };
        let could_be_member = !is_last || catalog.structs[id].separator.is_some();
        let is_claimed = *step == Step::Selector
            || catalog.structs[id].is_broken
            || catalog.fields(id).any(fits)
            || !could_be_member
            || (is_last && has_blanks);
        if is_claimed { self.written(first) } else { Some(None) }
    }

    fn declared(
        &mut self,
        id: usize,
        groups: &[Group],
        first: usize,
        depth: usize,
    ) -> Option<Layout> {
        let (header, catalog) = (self.header, self.catalog);
        let definition = &catalog.structs[id];
        let of_variants =
            definition.variants.iter().flat_map(|&it| &catalog.structs[it].own_fields);
        let known = catalog.fields(id).chain(of_variants).map(|field| &field.name);
        let mut is_sound = true;
        for (name, columns) in groups.iter().filter(|it| !known.clone().any(|known| known == it.0))
        {
            let message = format!("{} has no field {name}", definition.name);
            let fault = header.name_site(columns[0]).error("unknown-column", message);
            catalog.faults.add(catalog.faults.suggest(
                fault,
                name.written(),
                known.clone().map(Name::written),
            ));
            is_sound = false;
        }
        let (members, lacking) = self.members(catalog.fields(id), groups, depth);
        if let Some(name) = lacking.filter(|_| is_sound) {
            let message = format!("the field {name} of {} has no column", definition.name);
            return self.refuse(header.name_site(first).error("missing-column", message));
        }
        let is_optional = self.enclosing.last().is_some_and(|declared| declared.form.optional);
        if !definition.is_abstract {
            return is_sound.then_some(Layout::Record { members, is_optional });
        }
        let variants = definition.variants.iter().map(|&variant| {
            let variant = &catalog.structs[variant];
            let (members, lacking) = self.members(variant.own_fields.iter(), groups, depth);
            Variant { name: variant.name.clone(), members, lacking }
        });
        let variants = variants.collect();
        is_sound.then_some(Layout::Polymorphic { base: members, variants, is_optional })
    }

    /// The fields that have columns, and the first that has none.
    fn members<'f>(
        &mut self,
        fields: impl Iterator<Item = &'f Field>,
        groups: &[Group],
        depth: usize,
    ) -> (Members, Option<Name>) {
        let (mut members, mut lacking) = (Vec::new(), None);
        for field in fields {
            match groups.iter().find(|(name, _)| **name == field.name) {
                Some((_, columns)) => {
                    members.push((
                        field.name.clone(),
                        self.fold(columns, depth + 1, Some(&field.resolved)),
                    ));
                }
                None => lacking = lacking.or_else(|| Some(field.name.clone())),
            }
        }
        (members, lacking)
    }
}

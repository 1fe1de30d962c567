//! Primary and secondary keys.

use std::collections::{BTreeSet, HashMap};

use super::header::Header;
use super::shape::{Layout, Shape};
use crate::source::{Diagnostic, quoted};
use crate::tables::catalog::{Catalog, Declared, PrimaryKey, built_in_type};
use crate::tables::entity::{Entity, HeaderRow};
use crate::tables::faults::{Faults, all};
use crate::tables::name::Name;
use crate::tables::notation::{Form, Scalar, Step};
use crate::tables::suggest::suggest;
use crate::tables::types::Base;
use crate::tables::value::{Node, Side};

/// A table's keys, each a list of columns. The first is the primary key.
pub(super) struct Keys(Vec<Vec<usize>>);

impl Keys {
    pub(super) fn declared(header: &Header, faults: &Faults) -> Option<Self> {
        let (entity, site) = (&header.entity, header.entity.declaration());
        let mut keys = match &entity.keys {
            Some(text) => all(text.split(';').map(|key| faults.keep(parse(key, header), &site)))?,
            None => vec![vec![0]],
        };
        // A `*` on the first column only says what is already so by default.
        let is_implied = |id| id == 0 && entity.keys.is_none();
        let starred = header.columns.iter().enumerate().filter(|(_, column)| column.is_starred);
        keys.extend(starred.filter(|(id, _)| !is_implied(*id)).map(|(id, _)| vec![id]));
        let keys = Self(keys);
        all(keys.columns().map(|id| check_column(header, id, faults)))?;
        let mut seen = BTreeSet::new();
        if let Some(key) = keys.0.iter().find(|key| !seen.insert(BTreeSet::from_iter(*key))) {
            let message = format!("the key {} is declared twice", describe(key, header));
            return faults.refuse(site.error("bad-key", message));
        }
        if keys.primary().len() > 1 && header.columns.iter().any(|column| column.is_multi_row()) {
            let message = "a table with `[]` columns cannot have a composite primary key";
            return faults.refuse(site.error("bad-key", message));
        }
        Some(keys)
    }

    pub(super) fn primary(&self) -> &[usize] {
        &self.0[0]
    }

    pub(super) fn columns(&self) -> impl Iterator<Item = usize> {
        self.0.iter().flatten().copied()
    }

    pub(super) fn names(&self, header: &Header) -> Vec<Vec<Name>> {
        let name = |&id: &usize| header.columns[id].plain_name().cloned();
        self.0.iter().map(|key| key.iter().filter_map(name).collect()).collect()
    }

    /// Whether `base` has this primary key and all these keys. `matches` gives its columns.
    pub(super) fn are_among(&self, base: &Self, matches: &[usize]) -> bool {
        let in_base = |key: &[usize]| key.iter().map(|&id| matches[id]).collect::<Vec<_>>();
        in_base(self.primary()) == base.primary()
            && self.0.iter().all(|key| base.0.contains(&in_base(key)))
    }

    /// The kind of the primary key. It is judged from the type as written, since `foreign` types
    /// cannot be looked up without it.
    pub(super) fn primary_kind(&self, header: &Header, catalog: &Catalog) -> PrimaryKey {
        let &[id] = self.primary() else { return PrimaryKey::Composite };
        let Some(text) = header.columns[id].type_text() else { return PrimaryKey::Unknown };
        match (built_in_type(&text.name), catalog.find(&text.name)) {
            _ if text.is_foreign => PrimaryKey::Like(text.name.clone()),
            (Some(Base::Scalar(scalar)), _) if scalar.is_id() => PrimaryKey::Id(scalar),
            (None, Some(Declared::Enum(_))) => PrimaryKey::Enum,
            _ => PrimaryKey::Unknown,
        }
    }

    pub(super) fn check_types(&self, header: &Header, table: &Shape, faults: &Faults) {
        let Layout::Record { members, .. } = &table.layout else { return };
        for (_, shape) in members.iter().filter(|it| self.columns().any(|id| it.1.columns == [id]))
        {
            let Layout::Cell(resolved) = &shape.layout else { continue };
            let is_key_type = match resolved.base {
                Base::Enum(_) => true,
                base => base.scalar().is_some_and(Scalar::is_id),
            };
            if !is_key_type || resolved.form != Form::default() {
                let message = format!(
                    "{} is a key, which cannot have this type",
                    header.quoted_name(shape.columns[0])
                );
                let fault = header.type_site(shape.columns[0]).error("bad-key", message);
                faults.add(
                    fault.help(
                        "a key is int, bigint, string, an enum or foreign, without `?` or `[]`",
                    ),
                );
            }
        }
    }

    /// Refuses blank and repeated keys. Returns the primary ones, unless none could be read.
    pub(super) fn check_values(
        &self,
        records: &[Node],
        header: &Header,
        entity: &Entity,
        faults: &Faults,
    ) -> Option<BTreeSet<String>> {
        let site = |node: &Node| entity.site(node.at.row, node.at.column);
        let mut ids = BTreeSet::new();
        for (position, key) in self.0.iter().enumerate() {
            let mut seen = HashMap::new();
            for record in records.iter().take_while(|_| !faults.is_full()) {
                let component = |&id: &usize| {
                    let node =
                        record.member(|name| Some(name) == header.columns[id].plain_name())?;
                    Some((node, node.value.text()?))
                };
                let components: Option<(Vec<_>, Vec<_>)> = key.iter().map(component).collect();
                let Some((nodes, texts)) = components else { continue };
                if position == 0 {
                    if let Some(blank) = texts.iter().position(|text| text.is_empty()) {
                        faults.add(site(nodes[blank]).error("blank", "the primary key is blank"));
                        continue;
                    }
                    ids.insert(texts[0].to_string());
                }
                if let Some(&first) = seen.get(&texts) {
                    let what =
                        format!("the {} key {}", describe(key, header), quoted(&texts.join(", ")));
                    faults.add(site(nodes[0]).repeats("duplicate-key", &what, &site(first)));
                } else {
                    seen.insert(texts, nodes[0]);
                }
            }
        }
        (records.is_empty() || !ids.is_empty()).then_some(ids)
    }
}

fn describe(key: &[usize], header: &Header) -> String {
    quoted(&key.iter().map(|&id| header.name(id)).collect::<Vec<_>>().join(","))
}

fn parse(key: &str, header: &Header) -> Result<Vec<usize>, Diagnostic> {
    let mut columns = Vec::new();
    for text in key.split(',').map(str::trim) {
        let name = Step::Member(Name::new(text));
        // A record or an array is found too, so that it is refused for what it is.
        let found = header.fields().find(|(id, it)| it.path[0] == name || header.name(*id) == text);
        let Some((id, _)) = found else {
            let fault =
                Diagnostic::error("bad-key", format!("there is no column {}", quoted(text)));
            let names = header.fields().map(|(id, _)| header.name(id));
            return Err(suggest(fault, text, names));
        };
        if columns.contains(&id) {
            return Err(Diagnostic::error(
                "bad-key",
                format!("{} is twice in one key", quoted(text)),
            ));
        }
        columns.push(id);
    }
    Ok(columns)
}

fn check_column(header: &Header, id: usize, faults: &Faults) -> Option<()> {
    let column = &header.columns[id];
    let (row, why) = if column.plain_name().is_none() {
        (HeaderRow::Field, "is inside an array or a record")
    } else if column.alternatives != [id] || !column.label.is_empty() {
        (HeaderRow::Variant, "has variants")
    } else if column.side != Side::Both && column.side != header.side() {
        (HeaderRow::Target, "is on one side only")
    } else {
        return Some(());
    };
    let message = format!("{} {why}, so it cannot be a key", header.quoted_name(id));
    let fault = header.site(row, id).error("bad-key", message);
    faults.refuse(match id == 0 && header.entity.keys.is_none() {
        true => fault.help("the first column is the key unless `(key=name)` names another"),
        false => fault,
    })
}

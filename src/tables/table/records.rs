//! Reading a table's rows by its shape.

use super::header::Header;
use super::keys::Keys;
use super::shape::{Layout, Members, Shape, Variant};
use crate::source::{nearest, quoted};
use crate::tables::cells::{ABSENT, Cell, CellReader};
use crate::tables::constraints::Size;
use crate::tables::entity::Entity;
use crate::tables::name::Name;
use crate::tables::site::Site;
use crate::tables::types::Type;
use crate::tables::value::{Node, SELECTOR, Value};

pub(super) struct RecordReader<'a, 'r> {
    pub(super) reader: &'a mut CellReader<'r>,
    /// The base table's header, whichever row set `entity` is.
    pub(super) header: &'a Header,
    pub(super) entity: &'a Entity,
    /// Where each column of `header` is in the sheet of `entity`.
    pub(super) positions: &'a [Option<usize>],
    /// For each column of `header` that is a variant not chosen, this collects its values.
    pub(super) unchosen: &'a mut [Vec<Node>],
}

impl<'a> RecordReader<'a, '_> {
    pub(super) fn all(mut self, shape: &Shape, keys: &Keys) -> Vec<Node> {
        let mut records = Vec::new();
        for rows in self.rows_of_records(keys.primary()[0]) {
            if self.reader.is_exhausted() {
                break;
            }
            let key: Vec<_> = keys.primary().iter().map(|&id| self.text(rows[0], id)).collect();
            self.reader.row_key = key.join(",");
            records.push(self.read(shape, &rows));
        }
        records
    }

    /// The sheet's rows that each record is made of.
    fn rows_of_records(&self, key: usize) -> Vec<Vec<usize>> {
        let (columns, faults) = (&self.header.columns, self.reader.catalog.faults);
        let is_multi_row = columns.iter().any(|column| column.is_multi_row());
        let present: Vec<_> =
            (0..columns.len()).filter(|&id| self.positions[id].is_some()).collect();
        let mut records: Vec<Vec<usize>> = Vec::new();
        let mut is_dropped = false;
        for &row in self.entity.body().iter().take_while(|_| !faults.is_full()) {
            let mut filled = present.iter().copied().filter(|&id| !self.text(row, id).is_empty());
            let starts_record = !is_multi_row || !self.text(row, key).is_empty();
            if starts_record {
                is_dropped = self.entity.is_ignored(row);
            }
            if is_dropped || self.entity.is_ignored(row) || filled.clone().next().is_none() {
                continue;
            }
            match records.last_mut() {
                _ if starts_record => records.push(vec![row]),
                None => {
                    let message = "the key is blank, and there is no record above to continue";
                    faults.add(self.site(row, key).error("bad-continuation", message));
                }
                Some(rows) => {
                    if let Some(id) = filled.find(|&id| !columns[id].is_multi_row()) {
                        let message = "a row that continues a record can only fill `[]` columns";
                        let fault = self.site(row, id).error("bad-continuation", message);
                        faults.add(fault.help("to start a new record, fill in its key"));
                    }
                    rows.push(row);
                }
            }
        }
        records
    }

    fn text(&self, row: usize, column: usize) -> &'a str {
        self.positions[column].map_or("", |position| self.entity.sheet.text(row, position))
    }

    /// The site of a cell, or of the row's marker if this row set lacks the column.
    fn site(&self, row: usize, column: usize) -> Site {
        self.entity.site(row, self.positions[column].unwrap_or(self.entity.block.columns.start))
    }

    fn has_value(&self, row: usize, column: usize) -> bool {
        !matches!(self.text(row, column), "" | ABSENT)
    }

    /// Reads a value of this shape. `rows` are those of the record, or the one row of a multi-row
    /// array's element.
    fn read(&mut self, shape: &Shape, rows: &[usize]) -> Node {
        let site = self.site(rows[0], shape.columns[0]);
        let value = match &shape.layout {
            Layout::Cell(resolved) => return self.cell(resolved, shape.columns[0], rows[0]),
            _ if !self.reader.spend("", &site) => Value::Invalid,
            Layout::Broken => Value::Invalid,
            Layout::Record { is_optional: true, .. } if !self.is_filled(shape, rows) => {
                Value::Absent
            }
            Layout::Record { members, .. } => Value::Record(self.members(members, rows)),
            Layout::Indexed { elements, sizes } => {
                let elements = elements.iter().map(|element| self.read(element, rows)).collect();
                self.array(elements, sizes, &site)
            }
            Layout::MultiRow { element, sizes } => {
                let own: Vec<_> =
                    rows.chunks(1).filter(|row| self.is_filled(element, row)).collect();
                let elements = own.into_iter().map(|row| self.read(element, row)).collect();
                self.array(elements, sizes, &site)
            }
            Layout::Polymorphic { base, variants, .. } => {
                self.polymorphic(shape, base, variants, rows)
            }
        };
        Node { value, at: site.at(), side: shape.side }
    }

    fn is_filled(&self, shape: &Shape, rows: &[usize]) -> bool {
        rows.iter().any(|&row| shape.columns.iter().any(|&id| self.has_value(row, id)))
    }

    fn members(&mut self, members: &Members, rows: &[usize]) -> Vec<(Name, Node)> {
        members.iter().map(|(name, shape)| (name.clone(), self.read(shape, rows))).collect()
    }

    fn array(&self, elements: Vec<Node>, sizes: &[Size], site: &Site) -> Value {
        let outcome = sizes.iter().try_for_each(|size| size.check(elements.len()));
        self.reader.catalog.faults.keep(outcome, site);
        Value::Array(elements)
    }

    /// Checks every `:variant` of the field, and gives the chosen one.
    fn cell(&mut self, resolved: &Type, field: usize, row: usize) -> Node {
        let column = &self.header.columns[field];
        let chosen = column.chosen.unwrap_or(field);
        let node = self.column_cell(resolved, field, chosen, row);
        for &id in column.alternatives.iter().filter(|&&id| id != chosen) {
            let other = self.column_cell(resolved, field, id, row);
            self.unchosen[id].push(other);
        }
        node
    }

    /// Reads the column `id`, which is `field` itself or another of its variants.
    fn column_cell(&mut self, resolved: &Type, field: usize, id: usize, row: usize) -> Node {
        let header = self.header;
        let id = header.columns[id].fallback.filter(|_| !self.has_value(row, id)).unwrap_or(id);
        let cell = Cell {
            site: self.site(row, id),
            side: header.columns[field].side,
            field: header.name(field),
            variant: &header.columns[id].label,
        };
        match self.positions[id] {
            Some(position) if self.entity.has_defect(row, position) => cell.node(Value::Invalid),
            Some(_) => self.reader.read(resolved, self.text(row, id), &cell),
            None if self.reader.spend("", &cell.site) => cell.node(Value::Absent),
            None => cell.node(Value::Invalid),
        }
    }

    fn polymorphic(
        &mut self,
        shape: &Shape,
        base: &Members,
        variants: &[Variant],
        rows: &[usize],
    ) -> Value {
        let (selector, faults) = (shape.columns[0], self.reader.catalog.faults);
        let (text, site) = (self.text(rows[0], selector), self.site(rows[0], selector));
        let may_be_absent = shape.is_optional() || self.header.columns[selector].is_ever_missing;
        if self.positions[selector].is_none() || (may_be_absent && text == ABSENT) {
            self.refuse_values_outside(shape, &[], "an absent record", rows);
            return Value::Absent;
        }
        let is_named = |variant: &&Variant| {
            [variant.name.written(), variant.name.pascal()]
                .iter()
                .any(|it| it.eq_ignore_ascii_case(text))
        };
        let Some(variant) = variants.iter().find(is_named) else {
            let names: Vec<_> = variants.iter().map(|variant| variant.name.written()).collect();
            let what = if text.is_empty() { "a blank".to_owned() } else { quoted(text) };
            let fault = site.error("unknown-variant", format!("{what} is not a variant"));
            let fault = fault.note(format!("the variants are {}", names.join(", ")));
            faults.add(match nearest(text, names) {
                Some(meant) => fault.help(format!("did you mean `{meant}`?")),
                None => fault,
            });
            return Value::Invalid;
        };
        if let Some(field) = &variant.lacking {
            let message = format!("the field {field} of {} has no column", variant.name);
            faults.add(site.error("missing-column", message));
            return Value::Invalid;
        }
        self.refuse_values_outside(
            shape,
            &[base, &variant.members],
            &variant.name.to_string(),
            rows,
        );
        let value = Value::Text(variant.name.pascal().to_owned());
        let side = self.header.columns[selector].side;
        let mut members = vec![(SELECTOR.clone(), Node { value, at: site.at(), side })];
        members.extend(self.members(base, rows));
        members.extend(self.members(&variant.members, rows));
        Value::Record(members)
    }

    fn refuse_values_outside(&self, shape: &Shape, used: &[&Members], owner: &str, rows: &[usize]) {
        let used = used.iter().copied().flatten().flat_map(|(_, member)| &member.columns);
        let mut used: Vec<usize> = used.copied().collect();
        used.sort_unstable();
        for &id in shape.columns[1..].iter().filter(|id| used.binary_search(id).is_err()) {
            if let Some(&row) = rows.iter().find(|&&row| self.has_value(row, id)) {
                let message = format!("{} is not part of {owner}", self.header.quoted_name(id));
                let fault = self.site(row, id).error("outside-variant", message);
                self.reader.catalog.faults.add(fault.help("leave it blank, or write `-`"));
            }
        }
    }
}

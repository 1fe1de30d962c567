//! A table's header rows, column by column.

use std::collections::HashMap;
use std::fmt::Write;
use std::sync::Arc;

use super::variants;
use crate::source::quoted;
use crate::tables::catalog::Catalog;
use crate::tables::faults::{Faults, all};
use crate::tables::grid::{Entity, HeaderRow};
use crate::tables::name::{Name, Role};
use crate::tables::notation::{Heading, Step, TypeText};
use crate::tables::site::Site;
use crate::tables::value::Side;

pub(super) struct Header {
    pub(super) entity: Arc<Entity>,
    /// Without memos and dropped fields. Elsewhere a column is a position in this.
    pub(super) columns: Vec<Column>,
}

#[derive(Clone, Debug)]
pub(super) enum Written {
    Blank,
    /// It is no type, and that has been reported.
    Broken,
    Type(TypeText),
}

pub(super) struct Column {
    /// Where it is in the sheet.
    pub(super) index: usize,
    pub(super) path: Vec<Step>,
    pub(super) matrix_id: Option<i32>,
    pub(super) is_starred: bool,
    pub(super) tag: Option<u32>,
    pub(super) side: Side,
    pub(super) written: Written,
    /// Where in the sheet its type was written, which for a later element is at element 0.
    pub(super) type_index: usize,
    /// Where in the sheet the same column of element 0 is.
    pub(super) model_index: usize,
    /// Its `:variant`.
    pub(super) label: String,
    /// For the column that stands for a field: the field's columns, itself included. Else empty.
    pub(super) alternatives: Vec<usize>,
    pub(super) chosen: Option<usize>,
    /// A row set lacks it, and that makes it optional.
    pub(super) is_ever_missing: bool,
}

impl Column {
    /// What it is matched by, however it is spelt.
    pub(super) fn identity(&self) -> String {
        self.matrix_id.map_or_else(|| self.spell(|index| index), |id| id.to_string())
    }

    /// The identity of the same column of element 0.
    pub(super) fn model_identity(&self) -> String {
        self.spell(|_| 0)
    }

    fn spell(&self, renumber: impl Fn(usize) -> usize) -> String {
        let mut text = String::new();
        for step in &self.path {
            match step {
                Step::Member(name) => text.extend([".", name.pascal()]),
                Step::Selector => text += ".$",
                Step::Index(index) => drop(write!(text, "[{}]", renumber(*index))),
                Step::Rows => text += "[]",
            }
        }
        text
    }

    /// Its name, if it is a field of the table itself.
    pub(super) fn plain_name(&self) -> Option<&Name> {
        if let [Step::Member(name)] = &self.path[..] { Some(name) } else { None }
    }

    pub(super) fn is_multi_row(&self) -> bool {
        self.path.contains(&Step::Rows)
    }

    pub(super) fn type_text(&self) -> Option<&TypeText> {
        if let Written::Type(text) = &self.written { Some(text) } else { None }
    }
}

impl Header {
    pub(super) fn read(entity: &Arc<Entity>, catalog: &Catalog) -> Option<Self> {
        if entity.is_broken {
            return None;
        }
        let faults = catalog.faults;
        let headings = all(entity.columns().map(|index| read_heading(entity, index, faults)))?;
        let mut header = Self { entity: entity.clone(), columns: Vec::new() };
        let (mut tags, mut matrix_width) = (Vec::new(), 0);
        for (index, mut heading) in entity.columns().zip(headings) {
            if heading.matrix_id.is_some() {
                heading.path = vec![Step::Member(Name::new("value")), Step::Index(matrix_width)];
                matrix_width += 1;
            }
            if heading.path.is_empty() {
                tags.extend(heading.tag.map(|tag| (index, tag)));
            } else {
                header.columns.push(header.read_column(index, heading, catalog));
            }
        }
        if header.columns.is_empty() {
            let message = format!("{} has no columns", entity.name);
            return faults.refuse(entity.declaration().error("missing-column", message));
        }
        variants::group(&mut header, faults)?;
        tags.extend(header.fields().filter_map(|(_, column)| Some((column.index, column.tag?))));
        header.check_tags(tags, faults);
        header.follow_element_zero(faults);
        Some(header)
    }

    fn read_column(&self, index: usize, heading: Heading, catalog: &Catalog) -> Column {
        let (entity, faults) = (&self.entity, catalog.faults);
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
            is_ever_missing: false,
            type_index: index,
            model_index: index,
            written,
            index,
        }
    }

    fn check_tags(&self, mut tags: Vec<(usize, u32)>, faults: &Faults) {
        let site = |index| self.entity.header_site(HeaderRow::Field, index);
        tags.sort_unstable();
        let mut taken = HashMap::new();
        for (index, tag) in tags {
            if let Some(first) = taken.insert(tag, index) {
                faults.add(site(index).repeats(
                    "duplicate-tag",
                    &format!("`@{tag}`"),
                    &site(first),
                ));
            }
        }
        let is_later = |step: &Step| matches!(step, Step::Index(1..));
        for column in self.columns.iter().filter(|it| it.tag.is_some()) {
            if column.path.iter().any(is_later) {
                let message = "an array is tagged on element 0 only";
                faults.add(site(column.index).error("bad-tag", message));
            }
        }
    }

    /// Gives the later elements of indexed arrays the types that were written on element 0.
    fn follow_element_zero(&mut self, faults: &Faults) {
        let is_indexed = |it: &Column| it.path.iter().any(|step| matches!(step, Step::Index(_)));
        let indexed: Vec<_> = self.fields().filter(|it| is_indexed(it.1)).map(|it| it.0).collect();
        let by_path: HashMap<_, _> =
            indexed.iter().map(|&id| (self.columns[id].spell(|index| index), id)).collect();
        for id in indexed {
            let Some(&model) = by_path.get(&self.columns[id].model_identity()) else { continue };
            self.columns[id].model_index = self.columns[model].index;
            if model != id && !matches!(self.columns[model].written, Written::Blank) {
                self.demand_same_type(id, self, model, faults);
                self.columns[id].written = self.columns[model].written.clone();
                self.columns[id].type_index = self.columns[model].index;
            }
        }
    }

    /// Refuses a type that is written on `column` and is not that of `first` in `other`.
    pub(super) fn demand_same_type(
        &self,
        column: usize,
        other: &Self,
        first: usize,
        faults: &Faults,
    ) {
        if let Some(repeat) = self.columns[column].type_text()
            && let Some(model) = other.columns[first].type_text()
            && !repeat.repeats(model)
        {
            let message = "a repeated type must agree with the first";
            let fault = self.type_site(column).error("type-mismatch", message);
            faults.add(fault.at(&other.type_site(first), "the first").help("leave it blank"));
        }
    }

    /// The columns that stand for fields, which leaves out their other variants.
    pub(super) fn fields(&self) -> impl Iterator<Item = (usize, &Column)> + Clone {
        self.columns.iter().enumerate().filter(|(_, column)| !column.alternatives.is_empty())
    }

    pub(super) fn side(&self) -> Side {
        self.entity.side.unwrap_or(Side::Both)
    }

    pub(super) fn cell(&self, row: HeaderRow, column: usize) -> &str {
        self.entity.header(row, self.columns[column].index)
    }

    /// The column's name as written, without its `*` and its tag.
    pub(super) fn name(&self, column: usize) -> &str {
        let heading = self.cell(HeaderRow::Field, column).trim_start_matches('*');
        heading.split_once('@').map_or(heading, |(name, _)| name).trim()
    }

    pub(super) fn quoted_name(&self, column: usize) -> String {
        quoted(self.name(column))
    }

    pub(super) fn site(&self, row: HeaderRow, column: usize) -> Site {
        self.entity.header_site(row, self.columns[column].index)
    }

    pub(super) fn name_site(&self, column: usize) -> Site {
        self.site(HeaderRow::Field, column)
    }

    pub(super) fn type_site(&self, column: usize) -> Site {
        self.entity.header_site(HeaderRow::Type, self.columns[column].type_index)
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

//! A table's header rows, column by column.

use std::fmt::Write;
use std::sync::Arc;

use crate::source::quoted;
use crate::tables::entity::{Entity, HeaderRow};
use crate::tables::faults::Faults;
use crate::tables::model::Tombstone;
use crate::tables::name::Name;
use crate::tables::notation::{Step, TypeText};
use crate::tables::site::Site;
use crate::tables::value::Side;

pub(super) struct Header {
    pub(super) entity: Arc<Entity>,
    /// The columns, without memos and dropped fields. Elsewhere a column's id is its index here.
    pub(super) columns: Vec<Column>,
    pub(super) tombstones: Vec<Tombstone>,
}

#[derive(Clone, Debug)]
pub(super) enum Written {
    Blank,
    /// The cell is not a valid type, and that has been reported.
    Broken,
    Type(TypeText),
}

pub(super) struct Column {
    /// The column's position in the sheet.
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
    /// The column's `:variant` label.
    pub(super) label: String,
    /// In the column that stands for a field, all of the field's columns, itself included. It is
    /// empty in the others.
    pub(super) alternatives: Vec<usize>,
    pub(super) chosen: Option<usize>,
    /// The variant that is read where this column's cell is blank.
    pub(super) fallback: Option<usize>,
    /// Whether some row set lacks the column, which makes it optional.
    pub(super) is_ever_missing: bool,
}

impl Column {
    /// The text by which columns are matched, however their names are spelt.
    pub(super) fn identity(&self) -> String {
        self.matrix_id.map_or_else(|| self.path_identity(), |id| id.to_string())
    }

    /// Spells out the path, which for a matrix's column is `value[n]` and not its heading.
    pub(super) fn path_identity(&self) -> String {
        self.spell(|index| index)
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

    /// The column's name, if it is a field of the table itself and not of a record or an array.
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

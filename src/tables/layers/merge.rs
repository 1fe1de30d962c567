//! Merging a layer's table or constant set with the lower one of its name.

use std::collections::HashMap;

use super::{Grid, origin};
use crate::source::{Diagnostic, quoted};
use crate::tables::entity::{Entity, HeaderRow};
use crate::tables::files::Replaced;
use crate::tables::grid::{At, Kind, Origin};
use crate::tables::name::{Name, pascal};
use crate::tables::notation::{Heading, Step, TypeText};

const LOWER: usize = 0;
const UPPER: usize = 1;

struct Column {
    name: ColumnName,
    /// Where it is in the lower sheet and in the layer's.
    positions: [Option<usize>; 2],
}

/// What makes two columns the same, however they are spelt.
#[derive(PartialEq)]
enum ColumnName {
    Field {
        path: Vec<Step>,
        variant: String,
    },
    /// A memo, a matrix's column, or a name that loading will refuse.
    Other(String),
}

struct Record {
    layer: usize,
    rows: Vec<usize>,
    /// It is `None` for rows that are not read.
    key: Option<Vec<String>>,
    /// The rows of the lower record whose place it took.
    below: Vec<usize>,
}

struct Merger<'a> {
    entities: [&'a Entity; 2],
    /// The marker column comes first.
    columns: Vec<Column>,
}

pub(super) fn merged(
    lower: &Entity,
    upper: &Entity,
    keeps_cells: bool,
    replaced: &mut Vec<Replaced>,
) -> Result<Grid, Diagnostic> {
    let entities = [lower, upper];
    let positions = entities.map(|entity| Some(entity.block.columns.start));
    let markers = Column { name: ColumnName::Other(":".into()), positions };
    let mut merger = Merger { entities, columns: vec![markers] };
    merger.add_columns(LOWER);
    merger.add_columns(UPPER);

    let mut grid = vec![merger.declaration()];
    grid.extend(HeaderRow::ALL.into_iter().filter_map(|header| merger.header(header)));
    let kept =
        Vec::from_iter(merger.columns.iter().map(|it| keeps_cells && merger.is_left_alone(it)));
    // Only a mod's rows are listed, and one that only adds columns, as a translation does, has none.
    let shared = merger
        .columns
        .iter()
        .filter(|it| !it.name.path().is_empty() && it.positions.iter().all(Option::is_some));
    let is_listed = keeps_cells && shared.count() != merger.key_positions(UPPER)?.len();
    for record in merger.records()? {
        if let Some((key, &below)) =
            record.key.as_ref().zip(record.below.first()).filter(|_| is_listed)
        {
            // The key's cell may be that of a later layer that only added to the row.
            let last = merger
                .columns
                .iter()
                .skip(1)
                .filter(|it| it.positions[UPPER].is_some())
                .filter_map(|it| it.positions[LOWER])
                .next_back();
            let file = |entity: &Entity, row, column| {
                entity.sheet.place(At { row, column }).path().to_owned()
            };
            replaced.push(Replaced {
                owner: lower.name.written().to_owned(),
                name: key.join("/"),
                by: file(upper, record.rows[0], upper.block.columns.start),
                of: file(lower, below, last.unwrap_or(lower.block.columns.start)),
            });
        }
        grid.extend(merger.rows(&record, &kept));
    }
    Ok(grid)
}

impl ColumnName {
    fn of(entity: &Entity, column: usize) -> Self {
        let text = entity.header(HeaderRow::Field, column);
        match Heading::parse(text) {
            Ok(Heading { path, .. }) if !path.is_empty() => {
                Self::Field { path, variant: entity.header(HeaderRow::Variant, column).to_owned() }
            }
            _ => Self::Other(text.to_owned()),
        }
    }

    fn path(&self) -> &[Step] {
        if let Self::Field { path, .. } = self { path } else { &[] }
    }
}

impl Merger<'_> {
    /// Whether a record that is replaced keeps its cells in this column. A multi-row array or a
    /// polymorphic record goes whole, since its columns only make sense together.
    fn is_left_alone(&self, column: &Column) -> bool {
        let takes_group = |other: &Column| {
            let path = other.name.path();
            other.positions[UPPER].is_some()
                && path.first() == column.name.path().first()
                && path.iter().any(|step| matches!(step, Step::Rows | Step::Selector))
        };
        column.positions[UPPER].is_none() && !self.columns.iter().any(takes_group)
    }

    /// The record's rows. `kept` says which columns have the cells of the record that it replaced.
    fn rows(&self, record: &Record, kept: &[bool]) -> Grid {
        let height = record.rows.len().max(record.below.len());
        let rows = (0..height).map(|index| {
            let cells = self.columns.iter().zip(kept).map(|(column, &is_kept)| {
                let (layer, rows) = match is_kept && !record.below.is_empty() {
                    true => (LOWER, &record.below),
                    false => (record.layer, &record.rows),
                };
                let (entity, row) = (self.entities[layer], *rows.get(index)?);
                origin(entity, row, column.positions[layer]?)
                    .filter(|_| !is_kept || record.layer == LOWER || !entity.is_ignored(row))
            });
            Vec::from_iter(cells)
        });
        // A blank row would end the table.
        let has_text =
            |row: &Vec<Option<Origin>>| row.iter().flatten().any(|it| !it.text().is_empty());
        rows.enumerate()
            .filter(|(index, row)| *index < record.rows.len() || has_text(row))
            .map(|it| it.1)
            .collect()
    }

    fn add_columns(&mut self, layer: usize) {
        let entity = self.entities[layer];
        for position in entity.columns() {
            let mut below = entity.block.rows.clone().skip(1);
            if below.all(|row| entity.sheet.text(row, position).is_empty()) {
                continue;
            }
            let mut name = ColumnName::of(entity, position);
            // A column with no label stands for the first variant, where none is the default.
            if let ColumnName::Field { path, variant } = &mut name
                && layer == UPPER
                && variant.is_empty()
            {
                let labels = self.columns.iter().filter_map(|it| match &it.name {
                    ColumnName::Field { path: own, variant } if own == path => Some(variant),
                    _ => None,
                });
                *variant = labels.min_by_key(|it| !it.is_empty()).cloned().unwrap_or_default();
            }
            let is_same = |it: &Column| it.name == name && it.positions[layer].is_none();
            let index = self.columns.iter().position(is_same).unwrap_or_else(|| {
                // A new member joins its group.
                let group = name.path().first().filter(|_| layer == UPPER);
                let is_kin = |it: &Column| group.is_some() && it.name.path().first() == group;
                let index =
                    self.columns.iter().rposition(is_kin).map_or(self.columns.len(), |at| at + 1);
                self.columns.insert(index, Column { name, positions: [None; 2] });
                index
            });
            self.columns[index].positions[layer] = Some(position);
        }
    }

    /// The layer's declaration is used if it gives keys or a side.
    fn declaring(&self) -> &Entity {
        let upper = self.entities[UPPER];
        self.entities[usize::from(upper.keys.is_some() || upper.side.is_some())]
    }

    fn declaration(&self) -> Vec<Option<Origin>> {
        let cell = |entity: &Entity, offset| {
            let column = entity.block.columns.clone().nth(offset)?;
            origin(entity, entity.block.rows.start, column).filter(|it| !it.text().is_empty())
        };
        let description = cell(self.entities[LOWER], 1).or_else(|| cell(self.entities[UPPER], 1));
        vec![cell(self.declaring(), 0), description]
    }

    /// Takes each cell from the layer, unless that is blank or says less of the same.
    fn header(&self, header: HeaderRow) -> Option<Vec<Option<Origin>>> {
        let rows = self.entities.map(|entity| entity.header_row(header));
        let says_less = |upper: &str, lower: &str| match header {
            _ if upper.is_empty() => true,
            HeaderRow::Field => !upper.contains(['*', '@']),
            HeaderRow::Type => matches!(
                (TypeText::parse(upper), TypeText::parse(lower)),
                (Ok(upper), Ok(lower)) if upper.repeats(&lower)
            ),
            _ => false,
        };
        let cell = |column: &Column| {
            let cell = |it: usize| origin(self.entities[it], rows[it]?, column.positions[it]?);
            match (cell(LOWER), cell(UPPER)) {
                (Some(lower), Some(upper)) if says_less(upper.text(), lower.text()) => Some(lower),
                (lower, upper) => upper.or(lower),
            }
        };
        rows.iter().any(Option::is_some).then(|| self.columns.iter().map(cell).collect())
    }

    /// Where a layer has the columns of the primary key.
    fn key_positions(&self, layer: usize) -> Result<Vec<usize>, Diagnostic> {
        let (entity, lower) = (self.entities[layer], self.entities[LOWER]);
        let first = self.columns.iter().find_map(|it| match it.name.path().first() {
            Some(Step::Member(name)) => Some(name.written()),
            _ => None,
        });
        let keys = match lower.block.kind {
            Kind::Table => self.declaring().keys.as_deref().or(first).unwrap_or_default(),
            _ => "name",
        };
        let position = |text: &str| {
            let path = [Step::Member(Name::new(text.trim()))];
            let column = self.columns.iter().find(|it| it.name.path() == path);
            column.and_then(|it| it.positions[layer]).ok_or_else(|| {
                let message = format!("{} needs the key column {}", entity.name, quoted(text));
                entity.declaration().error("missing-column", message)
            })
        };
        keys.split(';').take(1).flat_map(|key| key.split(',')).map(position).collect()
    }

    fn records_of(&self, layer: usize) -> Result<Vec<Record>, Diagnostic> {
        let (entity, positions) = (self.entities[layer], self.key_positions(layer)?);
        let is_multi_row = self.columns.iter().any(|it| it.name.path().contains(&Step::Rows));
        let spell = if entity.block.kind == Kind::Table { str::to_owned } else { pascal };
        let mut records: Vec<Record> = Vec::new();
        for &row in entity.body() {
            let key: Vec<_> =
                positions.iter().map(|&it| spell(entity.sheet.text(row, it))).collect();
            if !is_multi_row || !key[0].is_empty() {
                let key = Some(key).filter(|_| !entity.is_ignored(row));
                records.push(Record { layer, rows: vec![row], key, below: Vec::new() });
            } else if let Some(record) = records.last_mut() {
                record.rows.push(row);
            } else if !entity.is_ignored(row) {
                let message = "the key is blank, and there is no record above to continue";
                return Err(entity.site(row, positions[0]).error("bad-continuation", message));
            }
        }
        Ok(records)
    }

    /// A record takes the place of the one that it replaces, since the order of rows can matter.
    fn records(&self) -> Result<Vec<Record>, Diagnostic> {
        let mut records = self.records_of(LOWER)?;
        let keys = records.iter().enumerate().filter_map(|(at, it)| Some((it.key.clone()?, at)));
        let mut replaceable: HashMap<_, _> = keys.collect();
        for record in self.records_of(UPPER)? {
            match record.key.as_ref().and_then(|key| replaceable.remove(key)) {
                Some(index) => {
                    records[index] =
                        Record { below: std::mem::take(&mut records[index].rows), ..record };
                }
                None => records.push(record),
            }
        }
        Ok(records)
    }
}

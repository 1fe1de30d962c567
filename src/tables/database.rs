//! The checked data, and converting its rows to Rust types.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::config::KnownProblem;
use super::deserialize::DeserializeError;
use super::entity::{Entity, HeaderRow};
use super::grid::Kind;
use super::model::Model;
use super::name::{Name, pascal};
use super::texts::Texts;
use super::value::{Node, Side};
use super::variants::{FieldVariants, cannot_choose, find_label};
use crate::source::{Diagnostic, Report, nearest};

#[derive(Debug, Default)]
pub(crate) struct Database {
    /// Every table, row set, enum and constant set, by its PascalCase name.
    pub(super) stored: BTreeMap<String, StoredEntity>,
    pub(super) texts: Texts,
    /// It is empty unless the load was asked for it.
    pub(super) model: Model,
    pub(super) row_set: Option<Name>,
    pub(super) known_problems: Vec<KnownProblem>,
    /// Whether loading reported an error, which is then the likely cause of anything missing.
    pub(super) has_failed: bool,
}

#[derive(Debug)]
pub(super) struct StoredEntity {
    pub(super) name: Name,
    pub(super) side: Side,
    pub(super) contents: Contents,
    /// The declaration in a sheet, or `None` for an enum from a schema.
    pub(super) entity: Option<Arc<Entity>>,
    /// For a row set, the name of its base table and the name of the set.
    pub(super) row_set: Option<(Name, Name)>,
    /// For a table written in a sheet, the position of each column there and the side that gets it.
    pub(super) columns: Option<Vec<(usize, Side)>>,
    pub(super) variants: Vec<FieldVariants>,
}

type TableParts<'a> = (&'a [Arc<Node>], &'a Arc<Entity>, &'a [FieldVariants]);

#[derive(Debug)]
pub(super) enum Contents {
    Rows(Vec<Arc<Node>>),
    Constants(Arc<Node>),
    Labels(Vec<(Name, i128)>),
}

/// A record or a constant set, which still knows its cells.
#[derive(Clone, Debug)]
pub(crate) struct Row<T> {
    pub(crate) value: T,
    node: Arc<Node>,
    entity: Arc<Entity>,
}

impl<T> Row<T> {
    /// An error at the cell of a field such as `effects[2].power`, or at a group's first cell.
    pub(crate) fn fault(
        &self,
        field: &str,
        code: &'static str,
        message: impl AsRef<str>,
    ) -> Diagnostic {
        let at = self.node.follow(field).at;
        self.entity.site(at.row, at.column).error(code, message)
    }
}

impl Database {
    pub(crate) fn has(&self, name: &str) -> bool {
        self.stored.contains_key(&pascal(name))
    }

    /// How many tables there are, with their row sets, and how many rows they have.
    pub(crate) fn size(&self) -> (usize, usize) {
        let rows = self.stored.values().filter_map(|stored| match &stored.contents {
            Contents::Rows(rows) => Some(rows.len()),
            _ => None,
        });
        (rows.clone().count(), rows.sum())
    }

    /// The rows of the chosen set, or the base rows if the table has no such set. Those that do
    /// not fit `T` are reported and left out.
    pub(crate) fn rows<T: DeserializeOwned>(
        &self,
        table: &str,
        report: &mut Report,
    ) -> Vec<Row<T>> {
        match self.table(table, report) {
            Some((rows, entity, _)) => self.convert_rows(rows, entity, report),
            None => Vec::new(),
        }
    }

    /// The rows of one set, whichever was chosen. There are none if the table has no such set.
    pub(crate) fn rows_in_set<T: DeserializeOwned>(
        &self,
        table: &str,
        set: &str,
        report: &mut Report,
    ) -> Vec<Row<T>> {
        match self.find_set(table, &Name::new(set)) {
            Some(StoredEntity { contents: Contents::Rows(rows), entity: Some(entity), .. }) => {
                self.convert_rows(rows, entity, report)
            }
            _ => Vec::new(),
        }
    }

    fn find_set(&self, table: &str, set: &Name) -> Option<&StoredEntity> {
        let wanted = Some((Name::new(table), set.clone()));
        self.stored.values().find(|it| it.row_set == wanted)
    }

    /// Gives what [`Self::rows`] would, had the load chosen the variant `label` of `field`.
    pub(crate) fn rows_with_variant<T: DeserializeOwned>(
        &self,
        table: &str,
        field: &str,
        label: &str,
        report: &mut Report,
    ) -> Vec<Row<T>> {
        let Some((rows, entity, fields)) = self.table(table, report) else { return Vec::new() };
        let (path, field) = (format!("{table}.{field}"), Name::new(field));
        let Some(variants) = fields.iter().find(|it| it.field == field) else {
            let fault = cannot_choose(&path, label, &format!("there is no field {field}"));
            report.add(entity.declaration().mark(fault));
            return Vec::new();
        };
        let labels = variants.columns.iter().map(|column| column.label.as_str());
        let position = match find_label(&path, label, labels, &variants.site) {
            Ok(position) => position,
            Err(fault) => {
                let Some(known) = self.known_problems.iter().find(|it| it.covers(&fault)) else {
                    report.add(fault);
                    return Vec::new();
                };
                report.add(known.excuse(fault));
                variants.lead
            }
        };
        let values = &variants.columns[position].values;
        let rows = rows.iter().enumerate().map(|(index, row)| match values.get(index) {
            Some(value) => Arc::new(row.with_member(&field, value)),
            None => row.clone(),
        });
        self.convert_rows(&rows.collect::<Vec<_>>(), entity, report)
    }

    /// The labels of a field's `:variant` columns, in the order of the sheet.
    pub(crate) fn variant_labels(&self, table: &str, field: &str) -> Vec<&str> {
        let fields = self.stored.get(&pascal(table)).into_iter().flat_map(|it| &it.variants);
        let columns = fields.filter(|it| it.field == Name::new(field)).flat_map(|it| &it.columns);
        columns.map(|column| column.label.as_str()).collect()
    }

    /// Finds the chosen row set of a table, or else its base rows.
    fn table(&self, name: &str, report: &mut Report) -> Option<TableParts<'_>> {
        let in_set = self.row_set.as_ref().and_then(|set| self.find_set(name, set));
        let Some(StoredEntity {
            contents: Contents::Rows(rows),
            entity: Some(entity),
            variants,
            ..
        }) = in_set.or_else(|| self.stored.get(&pascal(name)))
        else {
            self.report_missing("table", name, report);
            return None;
        };
        Some((rows, entity, variants))
    }

    fn convert_rows<T: DeserializeOwned>(
        &self,
        rows: &[Arc<Node>],
        entity: &Arc<Entity>,
        report: &mut Report,
    ) -> Vec<Row<T>> {
        let mut converted = Vec::with_capacity(rows.len());
        for node in rows {
            match convert(node, entity) {
                Ok(row) => converted.push(row),
                Err(error) => {
                    self.report_mismatch(&error, node, entity, report);
                    // A missing column is reported once, since every other row lacks it too.
                    if error.missing.is_some() {
                        break;
                    }
                }
            }
        }
        converted
    }

    pub(crate) fn constants<T: DeserializeOwned>(
        &self,
        set: &str,
        report: &mut Report,
    ) -> Option<Row<T>> {
        let Some(StoredEntity {
            contents: Contents::Constants(node), entity: Some(entity), ..
        }) = self.stored.get(&pascal(set))
        else {
            self.report_missing("constant set", set, report);
            return None;
        };
        convert(node, entity).map_err(|it| self.report_mismatch(&it, node, entity, report)).ok()
    }

    /// An enum's label for a number, such as a matrix's heading.
    pub(crate) fn label(&self, name: &str, number: i64) -> Option<String> {
        let Contents::Labels(labels) = &self.stored.get(&pascal(name))?.contents else {
            return None;
        };
        let (label, _) = labels.iter().find(|(_, other)| *other == i128::from(number))?;
        Some(label.pascal().to_owned())
    }

    fn report_missing(&self, what: &str, name: &str, report: &mut Report) {
        if !(self.has_failed && report.has_errors()) {
            let fault = Diagnostic::error("missing-entity", format!("there is no {what} `{name}`"));
            let others = self.stored.values().map(|it| it.name.written()).filter(|it| *it != name);
            report.add(match nearest(name, others) {
                Some(near) => fault.note(format!("there is a `{near}`")),
                None => fault,
            });
        }
    }

    fn report_mismatch(
        &self,
        error: &DeserializeError,
        node: &Node,
        entity: &Entity,
        report: &mut Report,
    ) {
        if self.has_failed && report.has_errors() && !node.is_valid() {
            return;
        }
        let at = error.at.unwrap_or(node.at);
        let name = &entity.name;
        report.add(match error.missing {
            Some(field) if entity.block.kind == Kind::Constants => {
                let message = format!("{name} has no constant `{}`", pascal(field));
                entity.declaration().error("missing-constant", message)
            }
            Some(field) => {
                let message = format!("{name} has no column for `{field}`");
                entity.header_site(HeaderRow::Field, at.column).error("missing-column", message)
            }
            None => {
                let message = format!("the program cannot use this value of {name}: {error}");
                entity.site(at.row, at.column).error("unusable-value", message)
            }
        });
    }
}

fn convert<T: DeserializeOwned>(
    node: &Arc<Node>,
    entity: &Arc<Entity>,
) -> Result<Row<T>, DeserializeError> {
    Ok(Row { value: T::deserialize(&**node)?, node: node.clone(), entity: entity.clone() })
}

//! The data as one run of a rule sees it: the base rows, or one row set, or one other variant.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;
use std::sync::Arc;

use crate::tables::database::{Contents, Database, StoredEntity};
use crate::tables::entity::Entity;
use crate::tables::model::{TableType, ValueType};
use crate::tables::name::{Name, pascal};
use crate::tables::value::Node;

/// What differs from the data as it was loaded. Names are in PascalCase.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Alternative {
    #[default]
    None,
    RowSet(String),
    Variant {
        table: String,
        field: String,
        label: String,
    },
}

pub(super) struct View {
    pub(super) database: Arc<Database>,
    alternative: Alternative,
    tables: RefCell<HashMap<String, Rc<Rows>>>,
    /// The alternatives of the tables that were looked at, in which the rule must run too.
    pub(super) met: RefCell<BTreeSet<Alternative>>,
}

/// The positions of the rows that have each value in some fields.
type Index = HashMap<Vec<String>, Vec<usize>>;

/// The rows of a table.
pub(super) struct Rows {
    pub(super) name: Name,
    pub(super) entity: Arc<Entity>,
    pub(super) row_type: Arc<ValueType>,
    pub(super) primary_key: Vec<Name>,
    pub(super) nodes: Vec<Arc<Node>>,
    by_key: OnceCell<Index>,
    by_field: RefCell<HashMap<String, Index>>,
}

impl View {
    pub(super) fn new(database: &Arc<Database>, alternative: Alternative) -> Rc<Self> {
        let (tables, met) = Default::default();
        Rc::new(Self { database: database.clone(), alternative, tables, met })
    }

    pub(super) fn table(&self, name: &str) -> Option<Rc<Rows>> {
        if let Some(rows) = self.tables.borrow().get(name) {
            return Some(rows.clone());
        }
        let table = self.database.model.tables.get(&pascal(name))?;
        let set = table
            .sets
            .iter()
            .find(|it| self.alternative == Alternative::RowSet(it.0.pascal().into()));
        let stored = self.database.stored.get(set.map_or(&table.name, |it| &it.1).pascal())?;
        let Contents::Rows(nodes) = &stored.contents else { return None };
        self.met
            .borrow_mut()
            .extend(table.sets.iter().map(|it| Alternative::RowSet(it.0.pascal().into())));
        let rows = Rows::new(table, stored, self.in_variant(nodes, table, stored))?;
        self.tables.borrow_mut().insert(name.to_owned(), rows.clone());
        Some(rows)
    }

    /// The rows with this view's variant in them, if it is one of their table's.
    fn in_variant(
        &self,
        nodes: &[Arc<Node>],
        table: &TableType,
        stored: &StoredEntity,
    ) -> Vec<Arc<Node>> {
        let mut nodes = nodes.to_vec();
        for variants in &stored.variants {
            for column in variants.columns.iter().filter(|column| !column.values.is_empty()) {
                let own = Alternative::Variant {
                    table: table.name.pascal().to_owned(),
                    field: variants.field.written().to_owned(),
                    label: column.label.clone(),
                };
                for (node, value) in
                    nodes.iter_mut().zip(&column.values).take_while(|_| own == self.alternative)
                {
                    *node = Arc::new(node.with_member(&variants.field, value));
                }
                self.met.borrow_mut().insert(own);
            }
        }
        nodes
    }

    /// A constant set, as a table of one row.
    pub(super) fn constants(&self, name: &str) -> Option<Rc<Rows>> {
        let (set, stored) = (
            self.database.model.constants.get(&pascal(name))?,
            self.database.stored.get(&pascal(name))?,
        );
        let Contents::Constants(node) = &stored.contents else { return None };
        Rows::new(set, stored, vec![node.clone()])
    }
}

impl Rows {
    fn new(table: &TableType, stored: &StoredEntity, nodes: Vec<Arc<Node>>) -> Option<Rc<Self>> {
        Some(Rc::new(Self {
            name: table.name.clone(),
            entity: stored.entity.clone()?,
            row_type: table.row.clone(),
            primary_key: table.keys.first().cloned().unwrap_or_default(),
            nodes,
            by_key: OnceCell::new(),
            by_field: RefCell::default(),
        }))
    }

    pub(super) fn texts(&self, row: usize, fields: &[Name]) -> Vec<String> {
        let text = |field: &Name| {
            Some(self.nodes[row].member(|name| name == field)?.value.text()?.into_owned())
        };
        fields.iter().filter_map(text).collect()
    }

    fn index(&self, fields: &[Name]) -> Index {
        let mut index = Index::new();
        (0..self.nodes.len())
            .for_each(|row| index.entry(self.texts(row, fields)).or_default().push(row));
        index
    }

    pub(super) fn find(&self, key: &[String]) -> Option<usize> {
        self.by_key.get_or_init(|| self.index(&self.primary_key)).get(key)?.first().copied()
    }

    /// The rows whose field has this value. An empty `value` stands for absence.
    pub(super) fn having(&self, field: &Name, value: &[String]) -> Vec<usize> {
        let mut indexes = self.by_field.borrow_mut();
        let index = indexes
            .entry(field.pascal().to_owned())
            .or_insert_with(|| self.index(std::slice::from_ref(field)));
        index.get(value).cloned().unwrap_or_default()
    }
}

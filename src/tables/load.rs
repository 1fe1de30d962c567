//! The order of loading: names first, then types, then rows, and last what rows refer to.

use std::sync::Arc;

use super::catalog::{Catalog, Declared};
use super::cells::CellReader;
use super::config::Selection;
use super::database::{Contents, Database, StoredEntity};
use super::describe::Describer;
use super::entity::Entity;
use super::enums::Enum;
use super::faults::Faults;
use super::files::Files;
use super::grid::{Kind, blocks};
use super::name::Name;
use super::naming::Role;
use super::references::Ids;
use super::table::{self, Table};
use super::value::Side;
use super::{constants, schema};
use crate::source::{Diagnostic, Report};

/// What the program picks among the alternatives that the data offers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Choices {
    /// The row set, such as `Hard`, in any spelling. A table without it gives its base rows.
    pub(crate) row_set: Option<String>,
    /// The `:variant` columns, such as `("StringTable.text", "ko")`. They win over the choices in
    /// `tables.toml`.
    pub(crate) variants: Vec<(String, String)>,
    /// Given as `variants` are: the column whose cell is read where another variant's is blank.
    /// One that the tables lack is passed over.
    pub(crate) fallbacks: Vec<(String, String)>,
    /// For a kind of asset, names that exist without any folder.
    pub(crate) assets: Vec<(String, Vec<String>)>,
    /// Whether to keep the types too, which a build and validation rules need.
    pub(crate) keeps_types: bool,
}

/// Loads and checks everything, including the row sets and variants that are not chosen.
pub(crate) fn load(files: &Files, choices: &Choices, report: &mut Report) -> Database {
    report.merge(files.faults.clone());
    // With a file unread, faults in the rest might be misleading.
    if files.faults.has_errors() {
        return Database { has_failed: true, ..Database::default() };
    }
    let faults = Faults::new(&files.config);
    let mut assets = files.assets.clone();
    choices.assets.iter().for_each(|(kind, names)| assets.add(kind, names.iter()));
    let mut catalog = Catalog::new(&files.config, &faults, assets);

    let structs = schema::declare(&files.schemas, &mut catalog);
    let entities = files.sheets.iter().flat_map(|sheet| Entity::all_in(sheet, &faults));
    let (tables, listings): (Vec<_>, Vec<_>) =
        entities.partition(|it| it.block.kind == Kind::Table);
    if files.schemas.is_empty() && files.sheets.iter().all(|sheet| blocks(sheet).is_empty()) {
        let message = format!("nothing is declared in {}", files.folder.display());
        let help = "a table starts at a cell like `:table Name`, in a .tsv, .csv or .xlsx file";
        faults.add(Diagnostic::error("empty-folder", message).help(help));
    }
    let listings: Vec<_> = listings.into_iter().filter(|it| declare(it, &mut catalog)).collect();
    let mut tables = table::declare(&tables, &mut catalog);
    structs.define(&mut catalog);
    table::choose_variants(&mut tables, &selections(files, choices), &catalog);
    table::set_fallbacks(&mut tables, &choices.fallbacks);

    let row_set = choices.row_set.as_deref().map(Name::new);
    let describer = choices.keeps_types.then(|| Describer::new(&catalog));
    let database = read(&tables, &listings, row_set, &catalog, describer);
    let faults = faults.finish();
    let has_failed = faults.has_errors();
    report.merge(faults);
    Database { has_failed, ..database }
}

/// Declares an enum or a constant set, and says whether its name was free.
fn declare(entity: &Entity, catalog: &mut Catalog) -> bool {
    let is_enum = entity.block.kind == Kind::Enum;
    let declared = if is_enum { Declared::Enum(catalog.enums.len()) } else { Declared::Constants };
    if !catalog.declare(&entity.name, declared, &entity.declaration()) {
        return false;
    }
    catalog.naming.check(Role::Entity, &entity.name, &entity.declaration());
    if is_enum {
        let adds_none_label = catalog.config.adds_none_label();
        catalog.enums.push(Enum::from_sheet(
            entity,
            adds_none_label,
            &catalog.naming,
            catalog.faults,
        ));
    }
    true
}

fn selections(files: &Files, choices: &Choices) -> Vec<Selection> {
    let chosen = choices.variants.iter().cloned();
    let chosen = chosen.map(|(field, label)| Selection { field, label, place: None });
    files.config.selections.iter().cloned().chain(chosen).collect()
}

fn read(
    tables: &[Table],
    listings: &[Arc<Entity>],
    row_set: Option<Name>,
    catalog: &Catalog,
    mut describer: Option<Describer>,
) -> Database {
    let mut reader = CellReader::new(catalog);
    let mut ids: Vec<Ids> = catalog.tables.iter().map(|_| Ids::default()).collect();
    let read_rows = |table| table::read_rows(table, &mut reader, &mut ids, &mut describer);
    let mut stored: Vec<_> = tables.iter().flat_map(read_rows).collect();
    let listed = |name: &Name, contents, entity: Option<&Arc<Entity>>| StoredEntity {
        name: name.clone(),
        side: entity.and_then(|entity| entity.side).unwrap_or(Side::Both),
        entity: entity.cloned(),
        row_set: None,
        columns: None,
        variants: Vec::new(),
        contents,
    };
    let mut enum_entities = vec![None; catalog.enums.len()];
    for entity in listings {
        if let Some(Declared::Enum(id)) = catalog.find(&entity.name) {
            enum_entities[id] = Some(entity);
        } else if let Some(node) = constants::read(entity, &mut reader, &mut describer) {
            stored.push(listed(&entity.name, Contents::Constants(Arc::new(node)), Some(entity)));
        }
    }
    let model = describer.map(|it| it.finish(&enum_entities)).unwrap_or_default();
    for (defined, entity) in catalog.enums.iter().zip(enum_entities) {
        let Some(defined) = defined else { continue };
        let labels = defined.labels.iter().map(|label| (label.name.clone(), label.number));
        stored.push(listed(&defined.name, Contents::Labels(labels.collect()), entity));
    }
    for reference in reader.references.iter().take_while(|_| !reader.is_exhausted()) {
        reference.check(&ids, row_set.as_ref(), catalog);
    }
    let stored = stored.into_iter().map(|it| (it.name.pascal().to_owned(), it)).collect();
    let known_problems =
        catalog.config.known_problems.iter().map(|it| it.get_ref().clone()).collect();
    Database { stored, texts: reader.texts, model, row_set, known_problems, has_failed: false }
}

//! Laying one set of files over another. The result is ordinary sheets, schemas and settings, so
//! loading and exporting know nothing of layers.

mod merge;
mod schemas;
mod settings;

use std::collections::HashSet;
use std::sync::Arc;

use super::config::Config;
use super::entity::Entity;
use super::faults::Faults;
use super::files::{Files, Replaced};
use super::grid::{At, Kind, Origin, Sheet};
use super::name::Name;
use super::suggest::suggest;
use super::table::split_row_set_name;
use crate::source::Diagnostic;

/// An entity's rows, from its declaration down, as the cells that they are copied from.
type Grid = Vec<Vec<Option<Origin>>>;

/// Each place costs a pass over all the tables.
const MAX_PLACES: usize = 64;

impl Files {
    /// Returns these files with `layer` over them, as `docs/tables.md` describes.
    pub(crate) fn with_layer(self, layer: Self) -> Self {
        self.overlaid(layer, false)
    }

    /// As [`Self::with_layer`], except that a replaced row keeps its cells in the columns that the
    /// mod's table does not have.
    pub(crate) fn with_mod(self, layer: Self) -> Self {
        self.overlaid(layer, true)
    }

    /// What the mods took the places of.
    pub(crate) fn replacements(&self) -> &[Replaced] {
        &self.replaced
    }

    fn overlaid(mut self, layer: Self, keeps_cells: bool) -> Self {
        self.faults.merge(layer.faults.clone());
        self.paths.extend_from_slice(&layer.paths);
        if self.faults.has_errors() {
            return self;
        }
        let no_settings = Config::default();
        let faults = Faults::new(&no_settings);
        let entities_of = |files: &Self| -> Vec<_> {
            files.sheets.iter().flat_map(|sheet| Entity::all_in_layer(sheet, &faults)).collect()
        };
        let (mut lower, upper) = (entities_of(&self), entities_of(&layer));
        drop_replaced(&mut lower, &self.config, &layer.config, &faults);

        let mut types = schemas::declared_names(&layer.schemas);
        types.extend(upper.iter().filter(|it| is_enum(it)).map(|it| it.name.clone()));
        let mut replaced = Vec::new();
        if keeps_cells {
            replaced = replaced_types([&self, &layer], [&lower, &upper]);
        }
        lower.retain(|it| !is_enum(it) || !types.contains(&it.name));
        let kept = self.schemas.iter().filter_map(|schema| schemas::without(schema, &types));
        self.schemas = kept.chain(layer.schemas.iter().cloned()).collect();

        let mut report = faults.finish();
        if !report.has_errors() {
            let stacked = stack_in_turn(lower, upper, keeps_cells, &mut replaced);
            self.sheets = report.keep(stacked).unwrap_or_default();
        }
        self.replaced.extend(replaced);
        self.config = report.keep(settings::merge(&self, &layer)).unwrap_or_default();
        self.scripts.overlay(&layer.scripts);
        self.assets.merge(layer.assets);
        self.faults.merge(report);
        Self { is_layered: true, ..self }
    }
}

/// The enums and structs that both the lower files and the layer declare.
fn replaced_types(files: [&Files; 2], entities: [&[Arc<Entity>]; 2]) -> Vec<Replaced> {
    let [lower, upper] = [0, 1].map(|layer| {
        let in_schemas = files[layer].schemas.iter().flat_map(|schema| {
            let names = schemas::declared_names(std::slice::from_ref(schema));
            names.into_iter().map(|name| (name, schema.path().to_owned()))
        });
        let enums = entities[layer].iter().filter(|it| is_enum(it));
        let in_sheets =
            enums.map(|it| (it.name.clone(), it.sheet.place(it.block.corner()).path().to_owned()));
        Vec::from_iter(in_schemas.chain(in_sheets))
    });
    let replaced = upper.into_iter().filter_map(|(name, by)| {
        let of = lower.iter().find(|it| it.0 == name)?.1.clone();
        Some(Replaced { owner: "type".into(), name: name.written().into(), by, of })
    });
    replaced.collect()
}

fn is_enum(entity: &Entity) -> bool {
    entity.block.kind == Kind::Enum
}

/// Drops what the layer's `replaces` names, and the row sets of that.
fn drop_replaced(lower: &mut Vec<Arc<Entity>>, config: &Config, layer: &Config, faults: &Faults) {
    for written in &layer.replaces {
        let name = Name::new(written.get_ref());
        if lower.iter().all(|it| it.name != name) {
            let message = format!("there is no table {name} below this layer");
            let fault = layer.mark(Diagnostic::error("unknown-table", message), written.span());
            faults.add(suggest(fault, name.written(), lower.iter().map(|it| it.name.written())));
        }
    }
    lower.retain(|entity| {
        let base = split_row_set_name(&entity.name, config).map(|(base, _)| base);
        !layer.replaces(&entity.name) && !base.is_some_and(|base| layer.replaces(&base))
    });
}

/// A mod may have rows of one table in several places, such as a file for each creature. Each is
/// laid over what the earlier ones made.
fn stack_in_turn(
    mut lower: Vec<Arc<Entity>>,
    mut upper: Vec<Arc<Entity>>,
    is_mod: bool,
    replaced: &mut Vec<Replaced>,
) -> Result<Vec<Arc<Sheet>>, Diagnostic> {
    for _ in 0..MAX_PLACES {
        let mut met = HashSet::new();
        let is_repeat = |it: &mut Arc<Entity>| {
            is_mod && !is_enum(it) && !met.insert(it.name.pascal().to_owned())
        };
        let later = Vec::from_iter(upper.extract_if(.., is_repeat));
        let sheets = stack(&lower, upper, is_mod, replaced)?;
        if later.is_empty() {
            return Ok(sheets);
        }
        let no_settings = Config::default();
        let faults = Faults::new(&no_settings);
        lower = sheets.iter().flat_map(|sheet| Entity::all_in_layer(sheet, &faults)).collect();
        upper = later;
    }
    let message = format!(
        "a mod can have rows of {} in {MAX_PLACES} places, and this is one more",
        upper[0].name
    );
    Err(upper[0].declaration().error("too-many", message))
}

/// Writes the entities one below another, in sheets named as those that they came from.
fn stack(
    lower: &[Arc<Entity>],
    mut upper: Vec<Arc<Entity>>,
    keeps_cells: bool,
    replaced: &mut Vec<Replaced>,
) -> Result<Vec<Arc<Sheet>>, Diagnostic> {
    let mut sheets = Vec::new();
    for entity in lower {
        let is_same =
            |it: &Arc<Entity>| it.name == entity.name && it.block.kind == entity.block.kind;
        let grid = match upper.iter().position(is_same) {
            Some(index) => merge::merged(entity, &upper.remove(index), keeps_cells, replaced)?,
            None => whole(entity),
        };
        append(&mut sheets, &entity.sheet, grid)?;
    }
    upper.iter().try_for_each(|entity| append(&mut sheets, &entity.sheet, whole(entity)))?;
    Ok(sheets.into_iter().map(Arc::new).collect())
}

fn append(sheets: &mut Vec<Sheet>, source: &Sheet, grid: Grid) -> Result<(), Diagnostic> {
    let is_namesake =
        |it: &Sheet| it.tab() == source.tab() && it.path().file_stem() == source.path().file_stem();
    let index = sheets.iter().position(is_namesake).unwrap_or_else(|| {
        sheets.push(Sheet::new(source.path(), source.tab()));
        sheets.len() - 1
    });
    let sheet = &mut sheets[index];
    let top = sheet.height() + usize::from(sheet.height() > 0);
    grid.into_iter().enumerate().try_for_each(|(row, cells)| sheet.copy_row(top + row, cells))
}

fn whole(entity: &Entity) -> Grid {
    let cells = |row| entity.block.columns.clone().map(|it| origin(entity, row, it)).collect();
    entity.block.rows.clone().map(cells).collect()
}

fn origin(entity: &Entity, row: usize, column: usize) -> Option<Origin> {
    Some(Origin { sheet: entity.sheet.clone(), at: At { row, column } })
}

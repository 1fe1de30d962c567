//! Laying one set of files over another. The result is ordinary sheets, schemas and settings, so
//! loading and exporting know nothing of layers.

mod merge;
mod schemas;
mod settings;

use std::sync::Arc;

use super::config::Config;
use super::entity::Entity;
use super::faults::Faults;
use super::files::Files;
use super::grid::{At, Kind, Origin, Sheet};
use super::name::Name;
use super::suggest::suggest;
use super::table::split_row_set_name;
use crate::source::Diagnostic;

/// An entity's rows, from its declaration down, as the cells that they are copied from.
type Grid = Vec<Vec<Option<Origin>>>;

impl Files {
    /// Returns these files with `layer` over them, as `docs/tables.md` describes.
    pub(crate) fn with_layer(mut self, layer: Self) -> Self {
        self.faults.merge(layer.faults.clone());
        self.paths.extend_from_slice(&layer.paths);
        if self.faults.has_errors() {
            return self;
        }
        let no_settings = Config::default();
        let faults = Faults::new(&no_settings);
        let entities_of = |files: &Self| -> Vec<_> {
            files.sheets.iter().flat_map(|sheet| Entity::all_in(sheet, &faults)).collect()
        };
        let (mut lower, upper) = (entities_of(&self), entities_of(&layer));
        drop_replaced(&mut lower, &self.config, &layer.config, &faults);

        let mut types = schemas::declared_names(&layer.schemas);
        types.extend(upper.iter().filter(|it| is_enum(it)).map(|it| it.name.clone()));
        lower.retain(|it| !is_enum(it) || !types.contains(&it.name));
        let kept = self.schemas.iter().filter_map(|schema| schemas::without(schema, &types));
        self.schemas = kept.chain(layer.schemas.iter().cloned()).collect();

        let mut report = faults.finish();
        if !report.has_errors() {
            self.sheets = report.keep(stack(&lower, upper)).unwrap_or_default();
        }
        self.config = report.keep(settings::merge(&self, &layer)).unwrap_or_default();
        self.scripts.overlay(&layer.scripts);
        self.assets.merge(layer.assets);
        self.faults.merge(report);
        Self { is_layered: true, ..self }
    }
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

/// Writes the entities one below another, in sheets named as those that they came from.
fn stack(
    lower: &[Arc<Entity>],
    mut upper: Vec<Arc<Entity>>,
) -> Result<Vec<Arc<Sheet>>, Diagnostic> {
    let mut sheets = Vec::new();
    for entity in lower {
        let is_same =
            |it: &Arc<Entity>| it.name == entity.name && it.block.kind == entity.block.kind;
        let grid = match upper.iter().position(is_same) {
            Some(index) => merge::merged(entity, &upper.remove(index))?,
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

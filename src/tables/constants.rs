//! Constant sets. One is read as a record, with each constant at its value's cell.

use std::collections::HashMap;
use std::sync::Arc;

use super::catalog::Catalog;
use super::cells::{Cell, CellReader};
use super::constrain::constrained_type;
use super::describe::Describer;
use super::entity::Entity;
use super::listing;
use super::model::{Field, Source};
use super::name::Name;
use super::naming::Role;
use super::notation::TypeText;
use super::site::Site;
use super::types::{Base, Type};
use super::value::{Node, Side, Value};

pub(super) fn read(
    entity: &Arc<Entity>,
    reader: &mut CellReader,
    describer: &mut Option<Describer>,
) -> Option<Node> {
    let catalog = reader.catalog;
    let side = entity.side.unwrap_or(Side::Both);
    let mut sites: HashMap<String, Site> = HashMap::new();
    let (mut constants, mut fields) = (Vec::new(), Vec::new());
    reader.enter(entity, entity, None);
    for [(name, name_site), (written, type_site), (text, site), (description, _)] in
        listing::rows(entity, ["name", "type", "value", "desc"], 3, catalog.faults)?
    {
        let Some(name) = catalog.faults.keep(Name::parse(name), &name_site) else { continue };
        if let Some(first) = sites.insert(name.pascal().to_owned(), name_site.clone()) {
            let what = format!("the constant {name}");
            catalog.faults.add(name_site.repeats("duplicate-name", &what, &first));
            continue;
        }
        catalog.naming.check(Role::Constant, &name, &name_site);
        let cell = Cell { site, side, field: name.written(), variant: "" };
        let node = match constant_type(written, &type_site, catalog) {
            Some(resolved) => {
                reader.texts.declare(&resolved, &entity.name, &type_site, catalog);
                if let Some(describer) = describer {
                    let source = Source { column: cell.site.at().column, side, tag: None };
                    let value = describer.cell(&resolved, source);
                    fields.push(Field {
                        name: name.clone(),
                        description: description.into(),
                        value,
                    });
                }
                reader.read(&resolved, text, &cell)
            }
            None => cell.node(Value::Invalid),
        };
        constants.push((name, node));
    }
    if let Some(describer) = describer {
        describer.add_constants(entity, fields);
    }
    Some(Node { value: Value::Record(constants), at: entity.block.corner(), side })
}

fn constant_type(text: &str, site: &Site, catalog: &Catalog) -> Option<Type> {
    let written = catalog.faults.keep(TypeText::parse(text), site)?;
    let resolved = constrained_type(&written, catalog, site)?;
    let message = if resolved.form.optional || resolved.form.optional_elements {
        "a constant cannot be optional"
    } else if !matches!(resolved.base, Base::Scalar(_) | Base::Enum(_)) {
        "a constant is a scalar, an enum, or an array of them"
    } else {
        return Some(resolved);
    };
    catalog.faults.refuse(site.error("bad-type", message))
}

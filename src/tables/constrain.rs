//! Reading a type's metadata as constraints. It needs the catalog, for labels and other tables.

use std::sync::Arc;

use super::catalog::{Catalog, Declared, PrimaryKey};
use super::config::Level;
use super::constraints::{Constraints, Size, Translation, bad_constraint};
use super::name::Name;
use super::notation::{Metadata, Scalar, TypeText};
use super::site::Site;
use super::types::{Base, Type};
use crate::source::Diagnostic;

const KEYS: [&str; 10] =
    ["min", "max", "allowed", "regex", "size", "notDefault", "text", "namespace", "asset", "refs"];

/// Looks a type up, and adds the constraints that are written on it.
pub(super) fn constrained_type(text: &TypeText, catalog: &Catalog, site: &Site) -> Option<Type> {
    let mut resolved = catalog.resolve(text, site)?;
    catalog.faults.keep(constrain(&mut resolved, &text.metadata, catalog, site), site);
    Some(resolved)
}

/// Adds the constraints in `metadata` to `target`. `site` is only for warnings.
pub(super) fn constrain(
    target: &mut Type,
    metadata: &Metadata,
    catalog: &Catalog,
    site: &Site,
) -> Result<(), Diagnostic> {
    if metadata.is_empty() {
        return Ok(());
    }
    metadata.allow(&KEYS)?;
    for key in KEYS.into_iter().filter(|key| metadata.get(key).is_some()) {
        check_applies(key, target)?;
    }
    let added = parse(metadata, target.base, catalog, site)?;
    for held in target.constraints.iter().map(Arc::as_ref).chain([&added]) {
        added.reconcile(held)?;
    }
    target.constraints.push(Arc::new(added));
    Ok(())
}

fn check_applies(key: &str, target: &Type) -> Result<(), Diagnostic> {
    let scalar = target.base.scalar();
    let (fits, what) = match key {
        "size" => (target.form.array, "arrays"),
        _ if target.base.is_record() => (false, "single values, and not composites or structs"),
        "min" | "max" => (scalar.is_some_and(Scalar::is_number), "numbers"),
        "regex" | "text" | "namespace" | "asset" => (scalar == Some(Scalar::String), "strings"),
        "refs" => (
            matches!(target.base, Base::Scalar(scalar) if scalar.is_id()),
            "strings and integers that are not `foreign`",
        ),
        _ => (true, ""),
    };
    if fits { Ok(()) } else { Err(bad_constraint(format!("`{key}` is only for {what}"))) }
}

fn parse(
    metadata: &Metadata,
    base: Base,
    catalog: &Catalog,
    site: &Site,
) -> Result<Constraints, Diagnostic> {
    let value = |key: &str, text: &str| {
        let parsed = catalog.parse_single(base, text.trim());
        parsed.map_err(|fault| bad_constraint(format!("in `{key}`, {}", fault.message)))
    };
    let bound = |key| metadata.value(key)?.map(|text| value(key, text)).transpose();
    let entry = |text| Ok(value("allowed", text)?.text().unwrap_or_default().into_owned());
    let allowed = metadata.value("allowed")?.map(|list| list.split(';').map(entry).collect());
    let namespace = metadata.value("namespace")?.map(str::to_owned);
    let text = match metadata.get("text") {
        Some(group) => Some(Translation { group: group.map(Name::parse).transpose()?, namespace }),
        None if namespace.is_some() => return Err(bad_constraint("`namespace` needs `text`")),
        None => None,
    };
    let refs = metadata.value("refs")?.map(|list| referred_tables(list, catalog, site));
    let asset = metadata.value("asset")?.map(str::to_owned);
    if let Some(kind) = &asset {
        catalog.assets.check_kind(kind, catalog.config.assets.missing, site, catalog.faults);
    }
    Ok(Constraints {
        min: bound("min")?,
        max: bound("max")?,
        allowed: Option::<Result<_, Diagnostic>>::transpose(allowed)?,
        regex: metadata.value("regex")?.map(|pattern| catalog.regex(pattern)).transpose()?,
        not_default: metadata.flag("notDefault")?,
        size: Size::of(metadata)?,
        refs: refs.transpose()?.flatten(),
        text,
        asset,
    })
}

/// Looks up the tables that `refs` lists. Returns `None` if one is missing, since the value might
/// have been in that one.
fn referred_tables(
    list: &str,
    catalog: &Catalog,
    site: &Site,
) -> Result<Option<Arc<[usize]>>, Diagnostic> {
    let mut tables = Vec::new();
    for name in list.split(';') {
        let name = Name::parse(name.trim())?;
        let Some(Declared::Table(table)) = catalog.find(&name) else {
            let message = format!("there is no table {name}, so `refs` is not checked");
            let warning = catalog.suggest_table(site.error("unchecked-refs", message), &name);
            catalog.faults.add_as(Level::Warning, warning);
            return Ok(None);
        };
        if catalog.primary_key(table) == PrimaryKey::Composite {
            return Err(bad_constraint(format!(
                "{name} has a composite key, so one value is no id in it"
            )));
        }
        tables.push(table);
    }
    Ok(Some(tables.into()))
}

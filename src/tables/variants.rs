//! The `:variant` columns of a field. Those not chosen are kept, so that a program can change its
//! choice without loading again.

use super::name::Name;
use super::site::Site;
use super::suggest::suggest;
use super::value::Node;
use crate::source::{Diagnostic, quoted};

/// The columns of one top-level field, in the order of the sheet.
#[derive(Debug)]
pub(super) struct FieldVariants {
    pub(super) field: Name,
    /// An unknown label is reported at this cell.
    pub(super) site: Site,
    pub(super) columns: Vec<VariantColumn>,
    /// The position in `columns` of the default column, or else of the first.
    pub(super) lead: usize,
}

#[derive(Debug)]
pub(super) struct VariantColumn {
    pub(super) label: String,
    /// There is a value for each row, except in the chosen column, whose values the rows hold.
    pub(super) values: Vec<Node>,
}

/// The error for a choice that cannot be made. `field` is written as `Table.field`.
pub(super) fn cannot_choose(field: &str, label: &str, why: &str) -> Diagnostic {
    let message = format!("cannot choose {} for {}: {why}", quoted(label), quoted(field));
    Diagnostic::error("unknown-variant", message)
}

/// Returns the position of `label` among the `labels` of `field`, or else an error at `site`.
pub(super) fn find_label<'a>(
    field: &str,
    label: &str,
    labels: impl Iterator<Item = &'a str> + Clone,
    site: &Site,
) -> Result<usize, Diagnostic> {
    labels.clone().position(|known| known == label).ok_or_else(|| {
        let fault = site.mark(cannot_choose(field, label, "no column has it"));
        suggest(fault, label, labels.filter(|known| !known.is_empty()))
    })
}

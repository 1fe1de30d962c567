//! The tree that a table's columns make.

use crate::tables::constraints::Size;
use crate::tables::name::Name;
use crate::tables::types::Type;
use crate::tables::value::Side;

pub(super) struct Shape {
    pub(super) layout: Layout,
    /// All the columns that the shape spans. There is at least one.
    pub(super) columns: Vec<usize>,
    pub(super) side: Side,
}

pub(super) type Members = Vec<(Name, Shape)>;

pub(super) enum Layout {
    /// The header is at fault here. The rest of each row is still checked.
    Broken,
    Cell(Type),
    Record {
        /// The struct's position in the catalog, if one is named.
        of: Option<usize>,
        members: Members,
        is_optional: bool,
    },
    /// An array over numbered columns: `name[0]`, `name[1]` and so on.
    Indexed {
        elements: Vec<Shape>,
        sizes: Vec<Size>,
    },
    /// An array with one element in each row: `name[]`.
    MultiRow {
        element: Box<Shape>,
        sizes: Vec<Size>,
    },
    /// A record whose first column, `name.$type`, selects its variant.
    Polymorphic {
        of: usize,
        base: Members,
        variants: Vec<Variant>,
        is_optional: bool,
    },
}

pub(super) struct Variant {
    /// Its position in the catalog.
    pub(super) id: usize,
    pub(super) name: Name,
    pub(super) members: Members,
    /// A field that has no column, so that no row can use this variant.
    pub(super) lacking: Option<Name>,
}

impl Shape {
    pub(super) fn is_optional(&self) -> bool {
        match &self.layout {
            Layout::Cell(resolved) => resolved.form.optional,
            Layout::Record { is_optional, .. } | Layout::Polymorphic { is_optional, .. } => {
                *is_optional
            }
            _ => false,
        }
    }
}

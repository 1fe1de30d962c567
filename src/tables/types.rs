//! A type once its name has been looked up.

use std::sync::Arc;

use super::constraints::Constraints;
use super::notation::{Composite, Form, Scalar};

/// A type without its `?` and `[]`. The numbers are positions in the
/// [`Catalog`](super::catalog::Catalog).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Base {
    Scalar(Scalar),
    Composite(Composite),
    Enum(usize),
    Struct(usize),
    Foreign { table: usize, key: Scalar },
}

impl Base {
    /// What a cell of this type is read as, if it is a number, a flag or a string.
    pub(super) fn scalar(self) -> Option<Scalar> {
        match self {
            Self::Scalar(scalar) | Self::Foreign { key: scalar, .. } => Some(scalar),
            _ => None,
        }
    }

    pub(super) fn is_record(self) -> bool {
        matches!(self, Self::Composite(_) | Self::Struct(_))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Type {
    pub(super) base: Base,
    pub(super) form: Form,
    /// The constraints from the schema, from the sheet, or from both.
    pub(super) constraints: Vec<Arc<Constraints>>,
    /// What fills a blank cell.
    pub(super) default: Option<Arc<str>>,
}

impl Type {
    pub(super) fn new(base: Base, form: Form) -> Self {
        Self { base, form, constraints: Vec::new(), default: None }
    }

    /// Whether they are one type, whatever their constraints.
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        (self.base, self.form) == (other.base, other.form)
    }

    /// The type of this array's elements.
    pub(super) fn element(&self) -> Self {
        let form = Form { optional: self.form.optional_elements, ..Form::default() };
        Self { form, default: None, ..self.clone() }
    }
}

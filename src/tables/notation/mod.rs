//! The small languages that are written inside cells and schema lines. Their faults have no place
//! yet: the caller knows it.

mod composite;
mod metadata;
mod path;
mod regexes;
mod scalar;
mod type_text;
mod unsupported;

pub(super) use composite::{Composite, without_parentheses};
pub(super) use metadata::{Metadata, quoted_string};
pub(super) use path::{Heading, MAX_NESTING, Step, parse_tag};
pub(super) use regexes::Regexes;
pub(super) use scalar::Scalar;
pub(super) use type_text::{Form, TypeText};

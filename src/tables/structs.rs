//! A schema's struct, once the types of its fields have been looked up.

use std::sync::Arc;

use super::name::Name;
use super::site::Site;
use super::types::Type;

#[derive(Debug)]
pub(super) struct Struct {
    pub(super) name: Name,
    pub(super) description: Arc<str>,
    /// A variant's `@` number.
    pub(super) number: Option<u32>,
    pub(super) is_abstract: bool,
    pub(super) separator: Option<char>,
    /// The struct's fields, without those of its base and without removed ones.
    pub(super) own_fields: Vec<Field>,
    /// The structs that extend this one, without removed ones.
    pub(super) variants: Vec<usize>,
    /// Whether the struct is at fault, in which case columns of its type are not read.
    pub(super) is_broken: bool,
    pub(super) is_removed: bool,
    pub(super) base: Option<usize>,
}

#[derive(Debug)]
pub(super) struct Field {
    pub(super) name: Name,
    pub(super) description: Arc<str>,
    pub(super) resolved: Type,
    pub(super) site: Site,
}

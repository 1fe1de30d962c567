//! Typed references between tables. They are the rows' own keys, so a save outlives a reordering.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Index;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub(crate) struct Id<T>(Arc<str>, #[serde(skip)] PhantomData<fn() -> T>);

impl<T> Id<T> {
    pub(crate) fn new(key: impl Into<Arc<str>>) -> Self {
        Self(key.into(), PhantomData)
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

// These traits are implemented by hand, since deriving them would require them of `T`.
impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        Self::new(self.0.clone())
    }
}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Id<T> {}

impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "`{}`", self.0)
    }
}

/// A table's rows, by key. Indexing cannot fail for an id that came from the same rules.
#[derive(Clone, Debug)]
pub(crate) struct Table<T> {
    rows: Vec<(Id<T>, T)>,
    /// It is keyed by plain text, so that one copy of the map's code serves every table.
    indices: BTreeMap<Arc<str>, usize>,
}

impl<T> Table<T> {
    pub(crate) fn has(&self, id: &Id<T>) -> bool {
        self.indices.contains_key(id.as_str())
    }

    pub(crate) fn get(&self, id: &Id<T>) -> Option<&T> {
        self.indices.get(id.as_str()).map(|&index| &self.rows[index].1)
    }

    /// Iterates over the ids and rows, in the order in which they were collected.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&Id<T>, &T)> + Clone {
        self.rows.iter().map(|(id, row)| (id, row))
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &T> + Clone {
        self.rows.iter().map(|(_, row)| row)
    }
}

impl<T> FromIterator<(Id<T>, T)> for Table<T> {
    fn from_iter<I: IntoIterator<Item = (Id<T>, T)>>(rows: I) -> Self {
        let rows: Vec<_> = rows.into_iter().collect();
        // `collect` would compile a sort as well.
        let mut indices = BTreeMap::new();
        indices.extend(rows.iter().map(|(id, _)| id.0.clone()).zip(0..));
        Self { rows, indices }
    }
}

impl<T> Index<&Id<T>> for Table<T> {
    type Output = T;

    fn index(&self, id: &Id<T>) -> &T {
        &self.rows[self.indices[id.as_str()]].1
    }
}

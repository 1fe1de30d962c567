//! `manifest-binary.json`, from which an updater learns what has changed.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::tables::build::stored::{VERSION, md5_of};

pub(super) const FILE_NAME: &str = "manifest-binary.json";

#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all = "PascalCase")]
pub(super) struct Manifest {
    version: u32,
    last_updated_date: String,
    master_hash: String,
    total_size: usize,
    pub(super) items: Vec<Item>,
}

#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, rename_all = "PascalCase")]
pub(super) struct Item {
    pub(super) name: String,
    size: usize,
    hash: String,
    last_updated_date: String,
}

impl Manifest {
    /// The manifest of these files, with this one's dates for whatever has not changed.
    pub(super) fn updated(&self, files: &[(String, Vec<u8>)], now: &str) -> Self {
        let old: HashMap<_, _> = self.items.iter().map(|it| (&it.name, it)).collect();
        let (mut joined, mut items) = (md5::Context::new(), Vec::new());
        for (name, bytes) in files {
            joined.consume(bytes);
            let hash = md5_of(bytes);
            let same = old.get(name).filter(|it| it.hash == hash);
            let last_updated_date = same.map_or(now, |it| &it.last_updated_date).to_owned();
            items.push(Item { name: name.clone(), size: bytes.len(), hash, last_updated_date });
        }
        let is_same = items == self.items && !self.last_updated_date.is_empty();
        Self {
            version: VERSION,
            last_updated_date: if is_same { &self.last_updated_date } else { now }.to_owned(),
            master_hash: format!("{:x}", joined.finalize()),
            total_size: items.iter().map(|it| it.size).sum(),
            items,
        }
    }
}

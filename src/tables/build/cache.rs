//! The record of the last build, by which the next knows that it has nothing to do.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Outputs;
use super::stored::{self, VERSION, md5_of};
use crate::Error;
use crate::platform::files;
use crate::platform::output::OutputFile;
use crate::tables::Files;

const FILE_NAME: &str = ".cub3d-build.json";

#[derive(Deserialize, Serialize)]
struct Record {
    version: u32,
    inputs: String,
    /// The size and the MD5 of each output, by its path from the folder of tables.
    outputs: BTreeMap<String, (u64, String)>,
}

pub(crate) struct Cache {
    folder: PathBuf,
    inputs: String,
}

struct Md5Hasher(md5::Context);

impl Hasher for Md5Hasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0.consume(bytes);
    }

    fn finish(&self) -> u64 {
        u128::from_le_bytes(self.0.clone().finalize().0) as u64
    }
}

impl Cache {
    /// It goes by the inputs as they were read, so an edit during a build is never taken as built.
    pub(crate) fn new(inputs: &Files, variants: &[(String, String)]) -> Self {
        let mut hasher = Md5Hasher(md5::Context::new());
        let inside = |path: &Path| path.strip_prefix(&inputs.folder).unwrap_or(path).to_owned();
        (files::stamp_of_program(), variants, &inputs.assets).hash(&mut hasher);
        let scripts = inputs.scripts.all.iter().map(|script| &script.source);
        for source in inputs.config.source.iter().chain(&inputs.schemas).chain(scripts) {
            (inside(source.path()), source.whole().text).hash(&mut hasher);
        }
        for sheet in &inputs.sheets {
            (inside(sheet.path()), sheet.tab(), sheet.height(), &sheet.defects).hash(&mut hasher);
            (0..sheet.height()).for_each(|row| sheet.row(row).hash(&mut hasher));
        }
        Self { folder: inputs.folder.clone(), inputs: format!("{:x}", hasher.0.finalize()) }
    }

    /// Whether the last build had these inputs, and all that it wrote is intact.
    pub(crate) fn is_up_to_date(&self) -> bool {
        let Ok(Some(record)) = stored::read::<Record>(&self.folder.join(FILE_NAME), "bad-cache")
        else {
            return false;
        };
        record.inputs == self.inputs
            && record.outputs.iter().all(|(path, (size, hash))| {
                let bytes = files::read_start(&self.folder.join(path), size.saturating_add(1));
                bytes.is_ok_and(|bytes| md5_of(&bytes) == *hash)
            })
    }

    pub(crate) fn store(&self, outputs: &Outputs) -> Result<(), Error> {
        let outputs = outputs.files.iter().map(|(path, bytes)| {
            let path = path.strip_prefix(&self.folder).unwrap_or(path);
            (path.to_string_lossy().into_owned(), (bytes.len() as u64, md5_of(bytes)))
        });
        let inputs = self.inputs.clone();
        let record = Record { version: VERSION, inputs, outputs: outputs.collect() };
        let file = OutputFile::check(&self.folder.join(FILE_NAME))?;
        file.write(|writer| writer.write_all(&stored::to_json(&record)))
    }
}

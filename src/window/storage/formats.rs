//! The settings are TOML, for people to edit. The save is JSON.

use std::io;
use std::path::PathBuf;

use directories::ProjectDirs;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::playthrough::Save;
use crate::window::settings::Settings;

/// A file whose top level has a `version`.
pub(in crate::window) trait Format: DeserializeOwned {
    const VERSION: u32;

    fn path_in(folders: &ProjectDirs) -> PathBuf;

    /// A fault is a byte's offset, and a cause.
    fn parse<T: DeserializeOwned>(text: &str) -> Result<T, (usize, String)>;

    fn print(&self) -> io::Result<String>;
}

impl Format for Settings {
    const VERSION: u32 = Self::VERSION;

    fn path_in(folders: &ProjectDirs) -> PathBuf {
        folders.config_dir().join("settings.toml")
    }

    fn parse<T: DeserializeOwned>(text: &str) -> Result<T, (usize, String)> {
        toml::from_str(text)
            .map_err(|fault| (fault.span().unwrap_or_default().start, fault.message().to_owned()))
    }

    fn print(&self) -> io::Result<String> {
        toml::to_string(self).map_err(io::Error::other)
    }
}

#[derive(Serialize, Deserialize)]
pub(in crate::window) struct SaveFile {
    version: u32,
    pub(in crate::window) save: Save,
}

impl From<Save> for SaveFile {
    fn from(save: Save) -> Self {
        Self { version: Self::VERSION, save }
    }
}

impl Format for SaveFile {
    const VERSION: u32 = 1;

    fn path_in(folders: &ProjectDirs) -> PathBuf {
        folders.data_dir().join("save.json")
    }

    fn parse<T: DeserializeOwned>(text: &str) -> Result<T, (usize, String)> {
        serde_json::from_str(text).map_err(|fault| {
            let earlier = text.split_inclusive('\n').take(fault.line().saturating_sub(1));
            let offset = earlier.map(str::len).sum::<usize>() + fault.column().saturating_sub(1);
            let cause = fault.to_string();
            (offset, cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause).to_owned())
        })
    }

    fn print(&self) -> io::Result<String> {
        Ok(serde_json::to_string(self)? + "\n")
    }
}

//! Finding the validation rules: `.rhai` files in a folder for each stage.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::suggest::suggest;
use crate::source::{Diagnostic, Report, Severity, Source};

/// The folder that has the rules in an export.
pub(super) const EXPORTED_FOLDER: &str = "rules";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Pre,
    Tables,
    Global,
}

const STAGES: [(&str, Stage); 3] =
    [("pre", Stage::Pre), ("tables", Stage::Tables), ("global", Stage::Global)];

#[derive(Clone, Debug)]
pub(super) struct Script {
    pub(super) stage: Stage,
    /// Its path inside the folder of rules.
    pub(super) name: PathBuf,
    pub(super) source: Arc<Source>,
}

/// The rules, and the faults in finding them. Only what runs the rules reports those, so that a
/// game starts without them.
#[derive(Debug, Default)]
pub(super) struct Scripts {
    pub(super) all: Vec<Script>,
    pub(super) faults: Report,
}

pub(super) fn is_script(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("rhai"))
}

impl Scripts {
    /// Adds a file that is under `root`, the folder of rules. `read` gives its bytes.
    pub(super) fn add(
        &mut self,
        root: &Path,
        path: &Path,
        read: impl FnOnce() -> Result<Vec<u8>, Diagnostic>,
    ) -> Option<()> {
        let name = path.strip_prefix(root).ok()?;
        let stage = self.faults.keep(stage_of(name, path))??;
        let bytes = self.faults.keep(read())?;
        let source = Source::decode(path, bytes, &mut self.faults)?;
        self.all.push(Script { stage, name: name.to_owned(), source });
        Some(())
    }

    /// Adds a layer's rules, each of which replaces a lower one of its name.
    pub(super) fn overlay(&mut self, upper: &Self) {
        self.all.retain(|lower| upper.all.iter().all(|it| it.name != lower.name));
        self.all.extend_from_slice(&upper.all);
        self.faults.merge(upper.faults.clone());
    }
}

/// The stage that runs the file, or `None` if it is no rule and is not meant as one.
fn stage_of(name: &Path, path: &Path) -> Result<Option<Stage>, Diagnostic> {
    let folder = name.parent().and_then(|it| it.iter().next()).unwrap_or_default();
    let folder = folder.to_string_lossy().to_lowercase();
    let stage = STAGES.iter().find(|(known, _)| *known == folder).map(|(_, stage)| *stage);
    let fault = |severity, why: &str| {
        Diagnostic::new(severity, "bad-rule", format!("{} {why}", path.display()))
    };
    let is_note = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("md"));
    match stage {
        _ if is_note => Ok(None),
        _ if folder == "runtime" => Err(fault(Severity::Error, "is in the stage `runtime`")
            .note("that stage is for rules that connect to a server, and there are none")
            .help("move the rule to `global`")),
        Some(_) if is_script(path) => Ok(stage),
        Some(_) => Err(fault(Severity::Warning, "is not run").help("a rule's name ends in .rhai")),
        None if is_script(path) => {
            let fault = fault(Severity::Error, "is not in the folder of a stage");
            Err(suggest(fault, &folder, STAGES.iter().map(|(name, _)| *name)))
        }
        None => Ok(None),
    }
}

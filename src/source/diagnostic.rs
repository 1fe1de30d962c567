//! One error or warning: its cause, its places and its likely fix.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;

use super::excerpt::Excerpt;
use super::{Place, printable};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug)]
#[must_use]
pub(crate) struct Diagnostic {
    pub(crate) severity: Severity,
    /// A stable name for this kind of fault. Scripts match on it, so never rename one.
    pub(crate) code: &'static str,
    pub(crate) message: String,
    /// The places to show. The first is the fault itself, and the others explain it.
    marks: Vec<Mark>,
    notes: Vec<String>,
    helps: Vec<String>,
}

#[derive(Clone, Debug)]
struct Mark {
    place: Place,
    label: String,
    lines_around: usize,
}

impl Diagnostic {
    pub(crate) fn new(severity: Severity, code: &'static str, message: impl AsRef<str>) -> Self {
        Self {
            severity,
            code,
            message: printable(message.as_ref()),
            marks: Vec::new(),
            notes: Vec::new(),
            helps: Vec::new(),
        }
    }

    pub(crate) fn error(code: &'static str, message: impl AsRef<str>) -> Self {
        Self::new(Severity::Error, code, message)
    }

    pub(crate) fn warning(code: &'static str, message: impl AsRef<str>) -> Self {
        Self::new(Severity::Warning, code, message)
    }

    /// Points at a place. Call it again to show a related one.
    pub(crate) fn at(mut self, place: impl Into<Place>, label: impl AsRef<str>) -> Self {
        self.marks.push(Mark {
            place: place.into(),
            label: printable(label.as_ref()),
            lines_around: 0,
        });
        self
    }

    /// Also shows the rows above and below the latest place, as a map needs.
    pub(crate) fn with_surroundings(mut self) -> Self {
        if let Some(mark) = self.marks.last_mut() {
            mark.lines_around = 2;
        }
        self
    }

    /// Adds a fact that explains the fault.
    pub(crate) fn note(mut self, note: impl AsRef<str>) -> Self {
        self.notes.push(printable(note.as_ref()));
        self
    }

    /// Adds a likely fix.
    pub(crate) fn help(mut self, help: impl AsRef<str>) -> Self {
        self.helps.push(printable(help.as_ref()));
        self
    }

    pub(crate) fn place(&self) -> Option<&Place> {
        self.marks.first().map(|mark| &mark.place)
    }

    /// The whole message in the manner of rustc, without a final newline.
    pub(crate) fn render(&self, colour: bool) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut group = Group::with_title(level.primary_title(&self.message).id(self.code));
        for (index, mark) in self.marks.iter().enumerate() {
            // A snippet would work its column out from the excerpt, which may have been cut.
            let (line, column) = mark.place.line_and_column();
            let path = printable(&mark.place.path().to_string_lossy());
            let excerpt = Excerpt::new(&mark.place, mark.lines_around);
            let kind = if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
            let label = Some(mark.label.as_str()).filter(|label| !label.is_empty());
            let snippet = Snippet::source(excerpt.text)
                .line_start(excerpt.first_line)
                .fold(false)
                .annotation(kind.span(excerpt.marked).label(label));
            let origin = match (mark.place.origin(), mark.place.cell()) {
                (Some(origin), _) => Origin::path(printable(&origin)),
                (_, Some(cell)) => Origin::path(format!("{path} {}", printable(&cell.to_string()))),
                _ => Origin::path(path).line(line).char_column(column),
            };
            group = group.element(origin).element(snippet);
        }
        group = group.elements(self.notes.iter().map(|note| Level::NOTE.message(note)));
        group = group.elements(self.helps.iter().map(|help| Level::HELP.message(help)));
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        // Excerpts are cut already, so the width is large enough that none is cut again.
        let rendered = renderer.term_width(1000).render(&[group]);
        // A snippet without a path of its own still gets a line for one, which is removed here.
        let is_empty_origin =
            |line: &&str| anstream::adapter::strip_str(line).to_string().trim() == ":::";
        rendered.lines().filter(|line| !is_empty_origin(line)).collect::<Vec<_>>().join("\n")
    }
}

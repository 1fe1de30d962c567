//! A decoded text file, and pieces of it that remember where they came from.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::encoding::{self, Reading};
use super::{CellAddress, Diagnostic, Report};

/// The text of one file, with LF line ends.
pub(crate) struct Source {
    path: PathBuf,
    text: String,
    /// The cell that is meant, if the text is not a file but a one-line preview of a sheet's row.
    cell: Option<CellAddress>,
    /// For text that was made from something else, where in that each line came from.
    origins: Vec<LineOrigin>,
}

/// What a line of generated text stands for.
#[derive(Clone)]
pub(crate) enum LineOrigin {
    /// A file, and a part of it in words.
    Part(Arc<Path>, String),
    /// A row of a map. The function gives the part for a column, from 0.
    Row(Arc<Path>, Arc<dyn Fn(usize) -> String + Send + Sync>),
}

impl Source {
    /// Decodes a file's bytes. Returns `None` only after reporting an error.
    pub(crate) fn decode(path: &Path, bytes: Vec<u8>, report: &mut Report) -> Option<Arc<Self>> {
        let (text, reading) = encoding::decode(bytes);
        let source = Self::new(path, text);
        let whole = source.whole();
        if let Some(nul) = whole.text.find('\0') {
            let fault = Diagnostic::error("binary-file", "this is binary data, not text")
                .at(whole.slice(nul..nul + 1), "a zero byte")
                .help("if it is text, save it as UTF-8");
            report.add(fault);
            return None;
        }
        let guess = match reading {
            Reading::Certain => None,
            Reading::Cp949 => Some(("was read as Korean CP949", whole.find(|c| !c.is_ascii()))),
            Reading::Lossy => {
                Some(("has bytes that cannot be read", whole.find(|c| c == '\u{fffd}')))
            }
        };
        if let Some((outcome, Some(first))) = guess {
            let warning =
                Diagnostic::warning("encoding", format!("the file is not UTF-8, and {outcome}"))
                    .at(first, "first here")
                    .help("save it as UTF-8");
            report.add(warning);
        }
        Some(source)
    }

    /// Wraps text with any line ends. Even embedded text can have CRLF, from a clone on Windows.
    pub(crate) fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Arc<Self> {
        let mut text = text.into();
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        Arc::new(Self { path: path.into(), text, cell: None, origins: Vec::new() })
    }

    /// Text that stands for a file of another kind. Faults in it are reported at their origins.
    pub(crate) fn generated(path: &Path, lines: Vec<(String, LineOrigin)>) -> Arc<Self> {
        let text = lines.iter().flat_map(|(line, _)| [line, "\n"]).collect();
        let origins = lines.into_iter().map(|(_, origin)| origin).collect();
        Arc::new(Self { path: path.into(), text, cell: None, origins })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn whole(self: &Arc<Self>) -> Piece<'_> {
        Piece { source: self, start: 0, text: &self.text }
    }

    pub(crate) fn lines(self: &Arc<Self>) -> impl Iterator<Item = Piece<'_>> {
        let whole = self.whole();
        whole.slice(0..whole.text.strip_suffix('\n').unwrap_or(whole.text).len()).split('\n')
    }

    /// The line with this number, counting from 1, or the nearest that there is.
    pub(crate) fn nearest_line(self: &Arc<Self>, number: usize) -> Piece<'_> {
        self.lines().take(number.max(1)).last().unwrap_or(self.whole())
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.fmt(formatter)
    }
}

/// A slice of a source. Parsers cut these up like `&str`, and never count columns.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece<'a> {
    source: &'a Arc<Source>,
    start: usize,
    pub(crate) text: &'a str,
}

impl<'a> Piece<'a> {
    pub(crate) fn slice(self, bytes: Range<usize>) -> Self {
        Self { start: self.start + bytes.start, text: &self.text[bytes], ..self }
    }

    /// The piece without its first `bytes` bytes.
    pub(crate) fn skip(self, bytes: usize) -> Self {
        self.slice(bytes..self.text.len())
    }

    /// The empty piece just after this one, for pointing at what is missing.
    pub(crate) fn end(self) -> Self {
        self.skip(self.text.len())
    }

    pub(crate) fn is_empty(self) -> bool {
        self.text.is_empty()
    }

    pub(crate) fn trim_end(self) -> Self {
        self.slice(0..self.text.trim_end_matches(is_blank).len())
    }

    pub(crate) fn trim(self) -> Self {
        self.skip(self.text.len() - self.text.trim_start_matches(is_blank).len()).trim_end()
    }

    /// What comes before any `#`, trimmed.
    pub(crate) fn without_comment(self) -> Self {
        self.split_once('#').map_or(self, |(before, _)| before).trim()
    }

    /// The first character that satisfies `wanted`.
    pub(crate) fn find(self, wanted: impl Fn(char) -> bool) -> Option<Self> {
        let (offset, found) = self.text.match_indices(wanted).next()?;
        Some(self.slice(offset..offset + found.len()))
    }

    pub(crate) fn split(self, separator: char) -> impl Iterator<Item = Self> + use<'a> {
        let mut offset = 0;
        self.text.split(separator).map(move |part| {
            let piece = self.slice(offset..offset + part.len());
            offset += part.len() + separator.len_utf8();
            piece
        })
    }

    pub(crate) fn split_once(self, separator: char) -> Option<(Self, Self)> {
        let offset = self.text.find(separator)?;
        Some((self.slice(0..offset), self.skip(offset + separator.len_utf8())))
    }

    /// The first word, and the trimmed rest.
    pub(crate) fn first_word(self) -> (Self, Self) {
        let all = self.trim();
        let end = all.text.find(is_blank).unwrap_or(all.text.len());
        (all.slice(0..end), all.skip(end).trim())
    }

    /// All but the last word, trimmed, and that word.
    pub(crate) fn last_word(self) -> (Self, Self) {
        let all = self.trim();
        let start = all.text.rfind(is_blank).map_or(0, |blank| blank + 1);
        (all.slice(0..start).trim_end(), all.skip(start))
    }

    pub(crate) fn words(self) -> impl Iterator<Item = Self> + use<'a> {
        let mut rest = self;
        std::iter::from_fn(move || {
            let word;
            (word, rest) = rest.first_word();
            (!word.is_empty()).then_some(word)
        })
    }
}

fn is_blank(character: char) -> bool {
    character == ' ' || character == '\t'
}

/// A range of bytes in a source. It keeps the source alive, so that a message can quote it.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    source: Arc<Source>,
    pub(crate) bytes: Range<usize>,
}

impl From<Piece<'_>> for Place {
    fn from(piece: Piece<'_>) -> Self {
        Self { source: piece.source.clone(), bytes: piece.start..piece.start + piece.text.len() }
    }
}

impl Place {
    /// The place of a sheet's cell. `row` is a one-line preview of its row, of which it is `bytes`.
    pub(crate) fn in_grid(
        path: &Path,
        cell: CellAddress,
        row: String,
        bytes: Range<usize>,
    ) -> Self {
        let source = Source { path: path.into(), text: row, cell: Some(cell), origins: Vec::new() };
        Self { source: Arc::new(source), bytes }
    }

    /// For generated text, the file and the part of it that this place stands for.
    pub(crate) fn origin(&self) -> Option<String> {
        let last = self.source.origins.last()?;
        let (line, column) = self.line_and_column();
        Some(match self.source.origins.get(line - 1).unwrap_or(last) {
            LineOrigin::Part(path, part) if part.is_empty() => path.display().to_string(),
            LineOrigin::Part(path, part) => format!("{}, {part}", path.display()),
            LineOrigin::Row(path, part) => format!("{}, {}", path.display(), part(column - 1)),
        })
    }

    pub(crate) fn cell(&self) -> Option<&CellAddress> {
        self.source.cell.as_ref()
    }

    pub(crate) fn path(&self) -> &Path {
        &self.source.path
    }

    pub(crate) fn file_text(&self) -> &str {
        &self.source.text
    }

    pub(super) fn line_start(&self) -> usize {
        self.source.text[..self.bytes.start].rfind('\n').map_or(0, |newline| newline + 1)
    }

    /// Returns the line and the column, both from 1. The column counts characters, as editors do,
    /// or in a sheet it counts cells.
    pub(crate) fn line_and_column(&self) -> (usize, usize) {
        if let Some(cell) = self.cell() {
            return (cell.row + 1, cell.column + 1);
        }
        let (earlier, line) = self.source.text[..self.bytes.start].split_at(self.line_start());
        (earlier.bytes().filter(|&byte| byte == b'\n').count() + 1, line.chars().count() + 1)
    }
}

//! The first reading of a stage: its tags, sorted into rooms, with no checks across lines.

use std::sync::Arc;

use glam::IVec2;

use super::ParseContext;
use super::arguments::{Connection, SpawnLine, connection, nothing_more, position, size, spawn};
use super::properties::Properties;
use crate::level::definitions::{Definitions, MAX_MOVERS, MAX_SPAWNS, Meaning, Overflow};
use crate::level::values::{keyword, whole_number};
use crate::level::{Cell, MAX_MAP_SIDE, RoomKind};
use crate::source::{Diagnostic, Piece, Severity, Source};

const MAX_ROOMS: usize = 4096;
/// The format's last stage. Tables with more rows in `Stage` have more.
const LAST_STAGE: u32 = 5;
/// The characters that `@DEF` cannot take: the format's tiles, and those that begin comments or
/// tags.
const RESERVED_TILES: &str = "W.DE#@";

pub(super) struct Outline<'a> {
    /// The first line, for faults of the stage as a whole.
    pub(super) top: Piece<'a>,
    pub(super) shared: Settings,
    pub(super) rooms: Vec<RoomOutline<'a>>,
    /// Whether reading stopped at a limit, after which checks across rooms would only mislead.
    pub(super) is_cut_short: bool,
    /// Whether every line could be read. A faulty height or sky would make good cells seem to have
    /// no headroom.
    pub(super) is_valid: bool,
}

/// What both a room and the whole stage can set.
#[derive(Default)]
pub(super) struct Settings {
    pub(super) properties: Properties,
    pub(super) definitions: Definitions,
}

pub(super) struct RoomOutline<'a> {
    pub(super) line: Piece<'a>,
    pub(super) id: u32,
    pub(super) kind: Option<RoomKind>,
    pub(super) size: Option<(IVec2, Piece<'a>)>,
    pub(super) position: Option<(IVec2, Piece<'a>)>,
    /// The rows of the `@MAP`. Reading stops one row past the limit.
    pub(super) rows: Vec<Piece<'a>>,
    /// The `@TERRAIN` tag and its rows, which have the same limit as the map's.
    pub(super) terrain: Option<(Piece<'a>, Vec<Piece<'a>>)>,
    pub(super) connections: Vec<Connection<'a>>,
    /// Whether a `@CONNECT` could not be read, so that the number of connections means nothing.
    pub(super) lacks_connection: bool,
    pub(super) spawns: Vec<SpawnLine<'a>>,
    pub(super) settings: Settings,
    /// The tags seen so far, of those that may come only once.
    given: Vec<(Tag, Piece<'a>)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tag {
    Stage,
    Name,
    Room,
    Size,
    Position,
    Map,
    Terrain,
    Connect,
    Spawn,
    Property,
    Definition,
    End,
}

const TAGS: [(&str, Tag); 12] = [
    ("@STAGE", Tag::Stage),
    ("@NAME", Tag::Name),
    ("@ROOM", Tag::Room),
    ("@SIZE", Tag::Size),
    ("@POS", Tag::Position),
    ("@MAP", Tag::Map),
    ("@TERRAIN", Tag::Terrain),
    ("@CONNECT", Tag::Connect),
    ("@SPAWN", Tag::Spawn),
    ("@PROPERTY", Tag::Property),
    ("@DEF", Tag::Definition),
    ("@END", Tag::End),
];

/// The file's lines, trimmed, without blank lines and comments.
pub(super) fn significant_lines(source: &Arc<Source>) -> impl Iterator<Item = Piece<'_>> {
    source.lines().map(Piece::trim).filter(|line| !line.is_empty() && !line.text.starts_with('#'))
}

pub(super) fn read<'a>(source: &'a Arc<Source>, context: &mut ParseContext) -> Outline<'a> {
    let top = significant_lines(source).next().unwrap_or(source.whole().slice(0..0));
    let (shared, rooms) = (Settings::default(), Vec::new());
    let outline = Outline { top, shared, rooms, is_cut_short: false, is_valid: false };
    let mut reader = Reader { outline, open: None, given: Vec::new(), expects: Text::Nothing };
    for line in significant_lines(source) {
        let outcome =
            if line.text.starts_with('@') { reader.tag(line, context) } else { reader.text(line) };
        context.report.keep(outcome);
        if context.report.is_full(Severity::Error)
            || reader.outline.rooms.len() + usize::from(reader.open.is_some()) > MAX_ROOMS
        {
            return Outline { is_cut_short: true, ..reader.outline };
        }
    }
    reader.close_unended_room(None, context);
    if !reader.given.iter().any(|&(tag, _)| tag == Tag::Stage) {
        context.add(
            Diagnostic::error("missing-tag", "the stage has no `@STAGE`")
                .at(top, "")
                .help("begin the file with `@STAGE 1`"),
        );
    }
    Outline { is_valid: !context.report.has_errors(), ..reader.outline }
}

/// How to read the next line that is not a tag.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Text {
    Nothing,
    Row,
    TerrainRow,
    /// The line continues something that has been reported already.
    Ignored,
}

struct Reader<'a> {
    outline: Outline<'a>,
    open: Option<RoomOutline<'a>>,
    given: Vec<(Tag, Piece<'a>)>,
    expects: Text,
}

impl<'a> Reader<'a> {
    fn text(&mut self, line: Piece<'a>) -> Result<(), Diagnostic> {
        match (self.expects, &mut self.open) {
            (Text::Row, Some(room)) if room.rows.len() <= MAX_MAP_SIDE => room.rows.push(line),
            (Text::TerrainRow, Some(RoomOutline { terrain: Some((_, rows)), .. }))
                if rows.len() <= MAX_MAP_SIDE =>
            {
                rows.push(line)
            }
            (Text::Nothing, _) => {
                self.expects = Text::Ignored;
                let fault = Diagnostic::error(
                    "stray-text",
                    "this line is neither a tag nor a row of a map",
                )
                .at(line, "");
                return Err(
                    fault.help("a tag begins with `@`, a comment with `#`, and rows follow `@MAP`")
                );
            }
            _ => {}
        }
        Ok(())
    }

    fn tag(&mut self, line: Piece<'a>, context: &mut ParseContext) -> Result<(), Diagnostic> {
        self.expects = Text::Ignored;
        let (word, value) = line.first_word();
        let tag = keyword(word, "tag", &TAGS)?;
        let misplaced = |place: &str| {
            Diagnostic::error("misplaced-tag", format!("`{}` belongs {place}", word.text))
                .at(word, "")
        };
        let is_heading = self.open.is_none() && self.outline.rooms.is_empty();
        let outcome = match (tag, &mut self.open) {
            (Tag::Room, _) => self.begin_room(line, value, context),
            (Tag::Stage | Tag::Name, _) if is_heading => {
                only_once(&mut self.given, tag, word).and_then(|()| heading(tag, value, context))
            }
            (Tag::Stage | Tag::Name, _) => Err(misplaced("before the first room")),
            (Tag::Property | Tag::Definition, None) if is_heading => {
                self.outline.shared.read(tag, value, context)
            }
            (Tag::Property | Tag::Definition, None) => {
                Err(misplaced("before the first room, or inside a room"))
            }
            (_, None) => return Err(misplaced("inside a room, between `@ROOM` and `@END`")),
            (Tag::End, Some(_)) => {
                self.close_room(context);
                nothing_more(value)
            }
            (Tag::Map, Some(room)) => {
                only_once(&mut room.given, tag, word)?;
                self.expects = Text::Row;
                return nothing_more(value);
            }
            (Tag::Terrain, Some(room)) => {
                only_once(&mut room.given, tag, word)?;
                (room.terrain, self.expects) = (Some((word, Vec::new())), Text::TerrainRow);
                return nothing_more(value);
            }
            (_, Some(room)) => room.read(tag, line, context),
        };
        self.expects = Text::Nothing;
        outcome
    }

    fn begin_room(
        &mut self,
        line: Piece<'a>,
        value: Piece<'a>,
        context: &mut ParseContext,
    ) -> Result<(), Diagnostic> {
        self.close_unended_room(Some(line), context);
        let count = self.outline.rooms.len();
        let (id, kind) = value.first_word();
        self.open = Some(RoomOutline {
            line,
            id: context.report.keep(whole_number(id, "room's id")).unwrap_or(count as u32),
            kind: context.report.keep(keyword(kind, "room type", &RoomKind::NAMES)),
            size: None,
            position: None,
            rows: Vec::new(),
            terrain: None,
            connections: Vec::new(),
            lacks_connection: false,
            spawns: Vec::new(),
            settings: Settings::default(),
            given: Vec::new(),
        });
        if count == MAX_ROOMS {
            return Err(Diagnostic::error(
                "too-many",
                format!("the stage has more than the limit of {MAX_ROOMS} rooms"),
            )
            .at(line, ""));
        }
        Ok(())
    }

    fn close_unended_room(&mut self, next: Option<Piece>, context: &mut ParseContext) {
        if let Some(room) = &self.open {
            let fault = Diagnostic::error("missing-tag", format!("room {} has no `@END`", room.id))
                .at(room.line, "it begins here");
            context.add(match next {
                Some(next) => fault.at(next, "expected `@END` before this"),
                None => fault.help("add `@END` at the end of the file"),
            });
            self.close_room(context);
        }
    }

    fn close_room(&mut self, context: &mut ParseContext) {
        let Some(room) = self.open.take() else { return };
        for (name, tag) in [("@SIZE", Tag::Size), ("@MAP", Tag::Map)] {
            if !room.given.iter().any(|&(given, _)| given == tag) {
                context.add(
                    Diagnostic::error("missing-tag", format!("room {} has no `{name}`", room.id))
                        .at(room.line, ""),
                );
            }
        }
        self.outline.rooms.push(room);
    }
}

impl Settings {
    fn read(
        &mut self,
        tag: Tag,
        value: Piece,
        context: &mut ParseContext,
    ) -> Result<(), Diagnostic> {
        match tag {
            Tag::Property => self.properties.read(value, context),
            _ => self.definitions.read(
                value,
                RESERVED_TILES,
                context.vocabulary,
                &mut context.draft.level,
            ),
        }
    }
}

impl<'a> RoomOutline<'a> {
    fn read(
        &mut self,
        tag: Tag,
        line: Piece<'a>,
        context: &mut ParseContext,
    ) -> Result<(), Diagnostic> {
        let (word, value) = line.first_word();
        match tag {
            Tag::Size => {
                self.size =
                    Some((only_once(&mut self.given, tag, word).and_then(|()| size(value))?, line))
            }
            Tag::Position => {
                self.position = Some((
                    only_once(&mut self.given, tag, word).and_then(|()| position(value))?,
                    line,
                ))
            }
            Tag::Connect if self.connections.len() == MAX_MOVERS => {
                return Err(Overflow(MAX_MOVERS, "connections").explain(line));
            }
            Tag::Spawn if self.spawns.len() == MAX_SPAWNS => {
                return Err(Overflow(MAX_SPAWNS, "spawns").explain(line));
            }
            Tag::Connect => self
                .connections
                .push(connection(line).inspect_err(|_| self.lacks_connection = true)?),
            Tag::Spawn => self.spawns.push(spawn(line, context.vocabulary)?),
            _ => self.settings.read(tag, value, context)?,
        }
        Ok(())
    }

    /// The character on a cell, or the room's first line if it has none there.
    pub(super) fn place(&self, cell: Cell) -> Piece<'a> {
        character_at(&self.rows, cell).unwrap_or(self.line)
    }

    /// What a character means in this room. The room's own definition wins over the stage's.
    pub(super) fn meanings<'b>(
        &'b self,
        symbol: char,
        stage: &'b Outline,
    ) -> Option<&'b [Meaning]> {
        self.settings.definitions.get(symbol).or_else(|| stage.shared.definitions.get(symbol))
    }
}

pub(super) fn character_at<'a>(rows: &[Piece<'a>], cell: Cell) -> Option<Piece<'a>> {
    let row = rows.get(cell.y as usize)?;
    let (offset, symbol) = row.text.char_indices().nth(cell.x as usize)?;
    Some(row.slice(offset..offset + symbol.len_utf8()))
}

fn heading(tag: Tag, value: Piece, context: &mut ParseContext) -> Result<(), Diagnostic> {
    if tag == Tag::Name {
        context.draft.level.name = Some(value.text.to_owned()).filter(|name| !name.is_empty());
        return Ok(());
    }
    let number = whole_number(value, "stage's number")?;
    context.draft.level.number = Some(number);
    let last = LAST_STAGE.max(context.vocabulary.stages.len() as u32);
    match number {
        0 if context.vocabulary.has_camp => Ok(()),
        0 => Err(Diagnostic::error("stage-number", "stages are numbered from 1")
            .at(value, "")
            .help("stage 0 is the camp, which needs `--campaign wilds`")),
        _ if number <= last => Ok(()),
        _ => {
            Err(Diagnostic::warning("stage-number", format!("the tables have stages 1 to {last}"))
                .at(value, "")
                .help("add a row to the table `Stage` for each further one"))
        }
    }
}

fn only_once<'a>(
    given: &mut Vec<(Tag, Piece<'a>)>,
    tag: Tag,
    word: Piece<'a>,
) -> Result<(), Diagnostic> {
    if let Some(&(_, first)) = given.iter().find(|&&(earlier, _)| earlier == tag) {
        let fault = Diagnostic::error("duplicate-tag", format!("`{}` is given twice", word.text));
        return Err(fault
            .at(word, "given again here")
            .at(first, "first given here")
            .help("remove one of the two"));
    }
    given.push((tag, word));
    Ok(())
}

//! The stage format: rooms joined by doors. `docs/stage-format.md` is its reference.

mod arguments;
mod gates;
mod links;
mod outline;
mod properties;
mod room;
mod terrain;
mod winning;

use std::path::Path;
use std::sync::Arc;

use super::{Cell, Draft, Finding, RoomKind, Start, Vocabulary, build, cub, tags, values};
use crate::source::{Diagnostic, Piece, Place, Report, Severity, Source};
use outline::{Outline, RoomOutline};

/// What the start of a file says about being a stage.
#[derive(Clone, Debug)]
pub(crate) struct Heading {
    /// The stage's number, or `None` if that cannot be read, which parsing the file will explain.
    pub(crate) number: Option<(u32, Place)>,
}

/// Recognises a stage: a file that ends in `.stage`, or whose first tag is `@STAGE` and that is no
/// `.cub`. `read_start` gives the first bytes of the file, if it can be read.
pub(crate) fn recognise(
    path: &Path,
    read_start: impl FnOnce() -> Option<Vec<u8>>,
) -> Option<Heading> {
    if cub::has_extension(path) {
        return None;
    }
    let is_named =
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("stage"));
    let source = read_start().and_then(|bytes| Source::decode(path, bytes, &mut Report::default()));
    heading(source.as_ref(), is_named)
}

/// The heading of a text that begins as a stage does, or of any that `is_named` as one.
pub(crate) fn heading(source: Option<&Arc<Source>>, is_named: bool) -> Option<Heading> {
    let lines = source.into_iter().flat_map(outline::significant_lines).map(Piece::first_word);
    let found = lines.enumerate().find(|(_, (tag, _))| tag.text.eq_ignore_ascii_case("@STAGE"));
    let number = found
        .and_then(|(_, (_, value))| Some((values::whole_number(value, "").ok()?, value.into())));
    (is_named || found.is_some_and(|(index, _)| index == 0)).then_some(Heading { number })
}

/// Parses as much of a stage as it can, and reports every fault. When `strict`, warnings are
/// errors.
pub(crate) fn parse(
    source: &Arc<Source>,
    strict: bool,
    vocabulary: &Vocabulary,
    report: &mut Report,
) -> Draft {
    let mut own = Report::default();
    let draft = parse_leniently(source, vocabulary, &mut own);
    report.merge(if strict { own.warnings_as_errors() } else { own });
    draft
}

fn parse_leniently(source: &Arc<Source>, vocabulary: &Vocabulary, report: &mut Report) -> Draft {
    let mut context = ParseContext { draft: Draft::default(), vocabulary, report };
    let mut outline = outline::read(source, &mut context);
    if !outline.is_cut_short {
        order_rooms(&mut outline, &mut context);
    }
    for (index, room) in outline.rooms.iter().enumerate() {
        if context.report.is_full(Severity::Error) {
            return context.draft;
        }
        let room = room::build(index, room, &outline, &mut context);
        context.draft.level.rooms.push(room);
    }
    if outline.is_cut_short {
        return context.draft;
    }
    links::connect(&outline, &mut context);
    choose_start(&outline, &mut context);

    let level = &mut context.draft.level;
    let has_key_room = level.rooms.iter().any(|room| room.kind == RoomKind::Key);
    let needs_key = has_key_room && level.number != Some(0);
    level.exit_key = needs_key.then(|| vocabulary.stage(level.number).key.clone());
    // After other errors, a check of the whole stage would only mislead.
    if !context.report.has_errors() {
        context.add_all(tags::check(&context.draft.level), &outline);
    }
    if !context.report.has_errors() {
        context.add_all(Vec::from_iter(build::check(&context.draft.level)), &outline);
        winning::check(&outline, &mut context);
    }
    context.draft
}

/// The level so far, the ids that it may use, and where its faults go.
struct ParseContext<'a> {
    draft: Draft,
    vocabulary: &'a Vocabulary,
    report: &'a mut Report,
}

impl ParseContext<'_> {
    fn add(&mut self, fault: Diagnostic) {
        self.report.add(fault);
    }

    fn add_all(&mut self, findings: Vec<Finding>, outline: &Outline) {
        let place =
            |room: usize, cell| (outline.rooms[room].place(cell), format!("in room {room}"));
        self.draft.report_all(findings, place, self.report);
    }

    /// Reports a fault, and marks its cell on the plan.
    fn add_at(&mut self, room: usize, cell: Cell, fault: Diagnostic) {
        self.draft.mark(room, cell, fault.severity);
        self.report.add(fault);
    }
}

/// Sorts the rooms by id, and reports ids that are repeated or skipped.
fn order_rooms(outline: &mut Outline, context: &mut ParseContext) {
    outline.rooms.sort_by_key(|room| room.id);
    let mut previous: Option<&RoomOutline> = None;
    for room in &outline.rooms {
        let expected = previous.map_or(0, |previous| previous.id.saturating_add(1));
        if let Some(first) = previous.filter(|previous| previous.id == room.id) {
            let fault = Diagnostic::error(
                "room-id",
                format!("there are two rooms with the id {}", room.id),
            );
            context.add(
                fault
                    .at(room.line, "the second")
                    .at(first.line, "the first")
                    .help("give each room its own id"),
            );
        } else if room.id != expected {
            let fault = Diagnostic::error(
                "room-id",
                format!("there is no room {expected}, but there is a room {}", room.id),
            );
            context.add(fault.at(room.line, "").help("ids run from 0 without gaps"));
        }
        previous = Some(room);
    }
}

fn choose_start(outline: &Outline, context: &mut ParseContext) {
    let mut starts =
        outline.rooms.iter().enumerate().filter(|(_, room)| room.kind == Some(RoomKind::Start));
    let Some((index, first)) = starts.next() else {
        // A room whose type is misspelt may be the start, and has its own error already.
        if outline.rooms.iter().all(|room| room.kind.is_some()) {
            let place = outline.rooms.first().map_or(outline.top, |room| room.line);
            context.add(
                Diagnostic::error("no-start", "the stage has no `START` room")
                    .at(place, "")
                    .help("begin one with `@ROOM 0 START`"),
            );
        }
        return;
    };
    for (_, other) in starts {
        let fault = Diagnostic::error("several-starts", "the stage has more than one `START` room");
        context.add(
            fault
                .at(other.line, "another")
                .at(first.line, "the first")
                .help("make all but one `NORMAL`"),
        );
    }
    context.draft.level.start = Start { room: index, pose: context.draft.level.rooms[index].entry };
    context.draft.starts.push(context.draft.level.start);
}

#[cfg(test)]
mod tests;

//! Poses that a user asks for: checked against the room, and read from a `--poses` file.

mod lines;

use std::path::Path;

use crate::Error;
use crate::level::{Level, Pose, Room, Tile};
use crate::platform::files;
use crate::source::{Diagnostic, Report, Severity};
use lines::LineReader;

/// The room with this number, or why there is none.
pub(crate) fn find_room(level: &Level, room: usize) -> Result<&Room, String> {
    let last = level.rooms.len() - 1;
    level.rooms.get(room).ok_or_else(|| format!("there is no room {room}: the last is {last}"))
}

/// Accepts a pose that lies anywhere in a floor cell, and explains why any other is refused.
pub(crate) fn check(pose: Pose, room: &Room) -> Result<Pose, String> {
    let (Pose { x, y, .. }, size) = (pose.validate()?, room.tiles.size());
    match room.tiles.get(pose.cell()) {
        Tile::Floor => Ok(pose),
        Tile::Prop => Err(format!("the pose at {x},{y} is inside a prop")),
        Tile::Door(_) | Tile::Gate(_) | Tile::Exit => {
            Err(format!("the pose at {x},{y} is inside a door"))
        }
        Tile::Wall
        | Tile::TexturedWall(_)
        | Tile::Window(_)
        | Tile::Secret(_)
        | Tile::Switch(_) => Err(format!("the pose at {x},{y} is inside a wall")),
        Tile::Outside => Err(format!(
            "the pose at {x},{y} is outside the map, which has {} columns and {} rows",
            size.x, size.y
        )),
    }
}

/// Reads a file with one pose a line, as typed or as a spreadsheet saves it.
pub(crate) fn read_file(path: &Path, room: &Room) -> Result<Vec<Pose>, Error> {
    let mut report = Report::default();
    let Some(source) = files::read_source(path, &mut report) else {
        return Err(Error::file(report));
    };
    let (mut poses, mut reader) = (Vec::new(), LineReader::default());
    for line in source.lines() {
        let pose = reader.read(line.text);
        match pose.and_then(|pose| pose.map(|pose| check(pose, room)).transpose()) {
            Ok(pose) => poses.extend(pose),
            Err(cause) => report.add(Diagnostic::error("bad-pose", cause).at(line.trim(), "")),
        }
        if report.is_full(Severity::Error) {
            break;
        }
    }
    if poses.is_empty() && !report.has_errors() {
        let fault = Diagnostic::error("empty-file", format!("{} has no poses", path.display()));
        report.add(fault.help("write one a line, such as `2.5,3.5,90`"));
    }
    if report.has_errors() { Err(Error::file(report)) } else { Ok(poses) }
}

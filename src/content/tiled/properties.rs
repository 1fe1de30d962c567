//! The names of a map's properties that are not simply a level's own words.

/// Marks a map as ours, and has the version of all these conventions.
pub(super) const VERSION_NAME: &str = "cub3d";
pub(super) const VERSION: u32 = 1;
pub(super) const COMMENT: &str = "comment";

/// The stage's number.
pub(super) const STAGE: &str = "stage";
/// What the name of any other property of the whole stage begins with.
pub(super) const OF_STAGE: &str = "stage.";
pub(super) const NAME: &str = "name";
/// The `@POS` of the world's first column and row, where that is not 0 0.
pub(super) const ORIGIN: &str = "origin";

pub(super) const ROOM: &str = "room";
pub(super) const TYPE: &str = "type";
pub(super) const CONNECT: &str = "connect";
pub(super) const HAS_POSITION: &str = "has_pos";
/// Those that are no `@PROPERTY` of the room.
pub(super) const OF_ROOM: [&str; 7] =
    [VERSION_NAME, COMMENT, STAGE, ROOM, TYPE, CONNECT, HAS_POSITION];

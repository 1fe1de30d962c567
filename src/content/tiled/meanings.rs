//! What a tile means: lines such as those after `DEF c`, and a few words for what the formats have
//! built in.

use std::sync::Arc;

pub(super) const MEANING: &str = "meaning";
/// The character that a tile likes to have in a level's text.
pub(super) const SYMBOL: &str = "symbol";

pub(super) const PLAIN_FLOOR: &str = "plain floor";
pub(super) const PLAIN_WALL: &str = "plain wall";
pub(super) const PLAIN_DOOR: &str = "plain door";
pub(super) const PLAIN_SPRITE: &str = "plain sprite";
pub(super) const GATE: &str = "gate";
pub(super) const EXIT: &str = "exit";
pub(super) const RANDOM_MONSTER: &str = "random monster";
pub(super) const PLAYER: &str = "player";

/// The characters of a stage and of a scene that need no `DEF`.
pub(super) const STAGE_TILES: [(char, &str); 4] =
    [('W', PLAIN_WALL), ('.', PLAIN_FLOOR), ('D', GATE), ('E', EXIT)];
pub(super) const SCENE_TILES: [(char, &str); 8] = [
    ('1', PLAIN_WALL),
    ('0', PLAIN_FLOOR),
    ('2', PLAIN_SPRITE),
    ('D', PLAIN_DOOR),
    ('N', "player north"),
    ('S', "player south"),
    ('E', "player east"),
    ('W', "player west"),
];

/// A line's first word in lower case, and the rest.
pub(super) fn split(line: &str) -> (String, &str) {
    let (kind, rest) = line.trim().split_once([' ', '\t']).unwrap_or((line.trim(), ""));
    (kind.to_lowercase(), rest.trim())
}

/// The four things that a cell can have one of each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Floor,
    Ceiling,
    Thing,
    Light,
}

impl Part {
    pub(super) fn of(line: &str) -> Self {
        match &*split(line).0 {
            "floor" => Self::Floor,
            "ceiling" => Self::Ceiling,
            "light" => Self::Light,
            _ => Self::Thing,
        }
    }
}

/// One line of a tile's meaning, and the layer that it was painted on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Line {
    pub(super) text: Arc<str>,
    pub(super) symbol: Option<char>,
    pub(super) layer: Arc<str>,
}

/// All that is painted on one cell. With nothing at all, the cell is outside the map.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Stack {
    /// By [`Part`].
    pub(super) parts: [Option<Line>; 4],
    /// The topmost layer that has a tile here.
    pub(super) top: Option<Arc<str>>,
}

impl Stack {
    /// Each line takes the place of what the cell has of its part. A plain floor covers everything.
    pub(super) fn painted(mut self, lines: impl Iterator<Item = Line>) -> Self {
        for line in lines {
            self.top = Some(line.layer.clone());
            let part = Part::of(&line.text) as usize;
            match line.text.eq_ignore_ascii_case(PLAIN_FLOOR) {
                true => self.parts = Default::default(),
                false => self.parts[part] = Some(line),
            }
        }
        self
    }

    pub(super) fn get(&self, part: Part) -> Option<&Line> {
        self.parts[part as usize].as_ref()
    }

    pub(super) fn has(&self, thing: &str) -> bool {
        self.get(Part::Thing).is_some_and(|it| it.text.eq_ignore_ascii_case(thing))
    }
}

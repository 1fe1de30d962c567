//! The words that begin element lines, and what someone who mistyped one meant.

use crate::level::Direction;
use crate::level::look::names_texture;
use crate::source::{Diagnostic, Piece, nearest, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Identifier {
    Resolution,
    Wall(Direction),
    Sprite,
    Floor,
    Ceiling,
    Door,
    FloorTexture,
    CeilingTexture,
    Sky,
    Height,
    Fog,
    Brightness,
    Sun,
    Mist,
    Weather,
    Music,
    Next,
    Definition,
}

/// Each identifier's spelling, what it sets, and an example of its value.
const IDENTIFIERS: [(Identifier, &str, &str, &str); 23] = [
    (Identifier::Resolution, "R", "resolution", "1920 1080"),
    (Identifier::Wall(Direction::North), "NO", "north texture", "./north.xpm"),
    (Identifier::Wall(Direction::South), "SO", "south texture", "./south.xpm"),
    (Identifier::Wall(Direction::West), "WE", "west texture", "./west.xpm"),
    (Identifier::Wall(Direction::East), "EA", "east texture", "./east.xpm"),
    (Identifier::Sprite, "S", "sprite texture", "./sprite.xpm"),
    (Identifier::Floor, "F", "floor colour", "220,100,0"),
    (Identifier::Ceiling, "C", "ceiling colour", "225,30,0"),
    (Identifier::Door, "D", "door texture", "./door.xpm"),
    (Identifier::Door, "DO", "door texture", "./door.xpm"),
    (Identifier::FloorTexture, "FT", "floor texture", "./floor.xpm"),
    (Identifier::CeilingTexture, "CT", "ceiling texture", "./ceiling.xpm"),
    (Identifier::Sky, "SKY", "sky texture", "./sky.png"),
    (Identifier::Height, "HEIGHT", "height", "3"),
    (Identifier::Fog, "FOG", "fog", "40,50,60 12"),
    (Identifier::Brightness, "BRIGHTNESS", "brightness", "0.5"),
    (Identifier::Sun, "SUN", "sun", "255,240,200 135 40"),
    (Identifier::Sun, "MOON", "sun", "255,240,200 135 40"),
    (Identifier::Mist, "MIST", "mist", "200,210,220 0.5 8"),
    (Identifier::Weather, "WEATHER", "weather", "rain"),
    (Identifier::Music, "MUSIC", "music", "forest"),
    (Identifier::Next, "NEXT", "next scene", "./two.cub"),
    (Identifier::Definition, "DEF", "definition", "b wall ./brick.xpm"),
];

/// What other projects call the elements, without any `_TEXTURE` or the like after it.
const ALIASES: [(Identifier, &[&str]); 10] = [
    (Identifier::Resolution, &["RES", "RESOLUTION"]),
    (Identifier::Wall(Direction::North), &["N", "NORTH"]),
    (Identifier::Wall(Direction::South), &["SOUTH"]),
    (Identifier::Wall(Direction::West), &["W", "WEST"]),
    (Identifier::Wall(Direction::East), &["E", "EAST"]),
    (Identifier::Sprite, &["SP", "SPR", "SPRITE", "SPRITES"]),
    (Identifier::Floor, &["FL", "FLR", "FLO", "FLOOR", "GROUND"]),
    (Identifier::Ceiling, &["CE", "CL", "CEI", "CEIL", "CEILING", "CELLING", "ROOF"]),
    (Identifier::Door, &["DR", "DT", "DOR", "DOOR", "DOORS"]),
    (Identifier::Sky, &["SK", "SB", "SKYBOX"]),
];

impl Identifier {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        IDENTIFIERS.iter().map(|row| row.0)
    }

    pub(super) fn spelt(word: &str) -> Option<Self> {
        IDENTIFIERS.iter().find(|row| row.1 == word).map(|row| row.0)
    }

    /// The element that another project means by `word`, in a line whose value is a texture or not.
    pub(super) fn aliased(word: &str, has_texture: bool) -> Option<Self> {
        let word = word.to_ascii_uppercase();
        let suffixes = ["TEXTURE", "TEX", "TXT", "COLOR", "COLOUR", "PATH"];
        let stem = suffixes.iter().find_map(|suffix| word.strip_suffix(suffix)).unwrap_or(&word);
        let stem = stem.trim_end_matches('_');
        let alias = || ALIASES.iter().find(|row| row.1.contains(&stem)).map(|row| row.0);
        Some(match (Self::spelt(stem).or_else(alias)?, has_texture) {
            (Self::Floor, true) => Self::FloorTexture,
            (Self::Ceiling, true) => Self::CeilingTexture,
            (Self::Sky, false) => Self::Ceiling,
            (identifier, _) => identifier,
        })
    }

    /// Whether the element is an extension, which no edition of the 42 subject has.
    pub(super) fn is_extension(self) -> bool {
        self > Self::Ceiling
    }

    pub(super) fn spelling(self) -> &'static str {
        self.row().1
    }

    pub(super) fn meaning(self) -> &'static str {
        self.row().2
    }

    /// A whole valid line with this identifier, for help messages.
    pub(super) fn example(self) -> String {
        format!("{} {}", self.spelling(), self.row().3)
    }

    fn row(self) -> &'static (Self, &'static str, &'static str, &'static str) {
        IDENTIFIERS.iter().find(|row| row.0 == self).expect("the table lists every identifier")
    }
}

/// The error for a word that is no identifier, and the identifier it was surely meant to be.
pub(super) fn explain_unknown(word: Piece, value: Piece) -> (Diagnostic, Option<Identifier>) {
    let unknown =
        Diagnostic::error("unknown-element", format!("unknown element {}", quoted(word.text)));
    let letters = word.slice(0..word.text.bytes().take_while(u8::is_ascii_alphabetic).count());
    let rest = word.skip(letters.text.len());
    let in_any_case = Identifier::spelt(&letters.text.to_ascii_uppercase());

    if let Some(meant) = in_any_case.filter(|_| rest.is_empty()) {
        let help = format!("identifiers are upper case: write `{}`", word.text.to_uppercase());
        return (unknown.at(word, "").help(help), Some(meant));
    }
    if let Some(meant) = in_any_case {
        let label = match rest.text.chars().next().filter(|next| !next.is_ascii_graphic()) {
            Some(invisible) => format!("U+{:04X} is not a space or a tab", invisible as u32),
            None => "expected a space before this".to_owned(),
        };
        let fault =
            Diagnostic::error("missing-space", format!("no space after `{}`", letters.text))
                .at(rest.find(|_| true).unwrap_or(rest), label)
                .help(format!("write it like `{}`", meant.example()));
        return (fault, Some(meant));
    }
    let spelt_out = |known: &Identifier| {
        let name = known.meaning().split(' ').next().unwrap_or("");
        name.eq_ignore_ascii_case(word.text) || known.spelling().replace('O', "0") == word.text
    };
    let misspelt = || nearest(word.text, IDENTIFIERS.map(|row| row.1)).and_then(Identifier::spelt);
    let meant = Identifier::aliased(word.text, names_texture(value))
        .or_else(|| Identifier::all().find(spelt_out))
        .or_else(misspelt);
    let help = match meant {
        Some(meant) => format!("did you mean `{}`?", meant.spelling()),
        None => format!("the elements are {}", IDENTIFIERS.map(|row| row.1).join(", ")),
    };
    (unknown.at(word, "").help(help), meant)
}

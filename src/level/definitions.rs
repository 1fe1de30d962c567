//! `DEF` lines, which give a map character a meaning in scenes and stages alike.

use std::collections::HashMap;

use super::options::{self, Picture};
use super::room::Secret;
use super::terrain::{Height, MAX_PROFILES, PlaneDefinition, Profile};
use super::values::{decimal, keyword, leading_colour};
use super::{
    Cell, Direction, Door, Level, Motion, Name, PlacedLight, PlacedSprite, PlacedStation, Room,
    Spawn, SpawnKind, Spawned, Station, Switch, Tag, TextureRole, Tile, Vocabulary,
};
use crate::scene::TextureId;
use crate::source::{Diagnostic, Piece, Place, quoted};

const MAX_SPRITES: usize = 500_000;
/// The most items, traps and monsters in a room. Each costs time on every tick.
pub(super) const MAX_SPAWNS: usize = 2000;
const MAX_LIGHTS: usize = 1000;
const MAX_SWITCHES: usize = 1000;
const MAX_STATIONS: usize = 1000;
/// The most doors in a room, and the most secret walls. Each needs materials of its own, whose ids
/// have 16 bits.
pub(super) const MAX_MOVERS: usize = 10_000;
const MAX_LIGHT_RADIUS: f32 = 32.0;

/// What a character puts on its cell.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Meaning {
    Floor(PlaneDefinition),
    Ceiling(PlaneDefinition),
    Wall {
        texture: TextureId,
        height: Option<Height>,
    },
    Window(TextureId),
    Door {
        texture: Option<TextureId>,
        lock: Option<Name>,
        tag: Option<Tag>,
    },
    Switch {
        texture: Option<TextureId>,
        tag: Tag,
    },
    Secret(Option<TextureId>),
    Sprite {
        texture: TextureId,
        facing: Direction,
        size: f32,
        is_solid: bool,
        opens: Option<Station>,
    },
    Light(PlacedLight),
    Spawn(Spawned),
    Exit,
}

impl Meaning {
    /// Whether one character can have both: a floor, a ceiling and one other thing, and a light
    /// too if that thing stands on the floor.
    fn goes_with(&self, other: &Self) -> bool {
        let stands = |meaning: &Self| matches!(meaning, Self::Sprite { .. } | Self::Spawn(_));
        match (self, other) {
            (Self::Floor(_), Self::Floor(_)) | (Self::Ceiling(_), Self::Ceiling(_)) => false,
            (Self::Floor(_) | Self::Ceiling(_), _) | (_, Self::Floor(_) | Self::Ceiling(_)) => true,
            (Self::Light(_), thing) | (thing, Self::Light(_)) => stands(thing),
            _ => false,
        }
    }
}

/// The floor and the ceiling among a character's meanings.
pub(super) fn planes_of(meanings: &[Meaning]) -> Profile {
    meanings.iter().fold(Profile::default(), |profile, meaning| match *meaning {
        Meaning::Floor(plane) => Profile { floor: Some(plane), ..profile },
        Meaning::Ceiling(plane) => Profile { ceiling: Some(plane), ..profile },
        _ => profile,
    })
}

#[derive(Clone, Copy)]
enum Kind {
    Floor,
    Ceiling,
    Wall,
    Window,
    Door,
    Locked,
    Secret,
    Switch,
    Sprite,
    Prop,
    Light,
    Item,
    Trap,
    Monster,
    Exit,
}

const KINDS: [(&str, Kind); 15] = [
    ("floor", Kind::Floor),
    ("ceiling", Kind::Ceiling),
    ("wall", Kind::Wall),
    ("window", Kind::Window),
    ("door", Kind::Door),
    ("locked", Kind::Locked),
    ("secret", Kind::Secret),
    ("switch", Kind::Switch),
    ("sprite", Kind::Sprite),
    ("prop", Kind::Prop),
    ("light", Kind::Light),
    ("item", Kind::Item),
    ("trap", Kind::Trap),
    ("monster", Kind::Monster),
    ("exit", Kind::Exit),
];

#[derive(Default)]
pub(super) struct Definitions(HashMap<char, (Vec<Meaning>, Place)>);

impl Definitions {
    /// A character's meanings. After a faulty `DEF` the list is empty, to cause no more errors.
    pub(super) fn get(&self, symbol: char) -> Option<&[Meaning]> {
        self.0.get(&symbol).map(|(meanings, _)| meanings.as_slice())
    }

    /// Reads `c kind ...`. The format gives the `reserved` characters meanings of its own.
    pub(super) fn read(
        &mut self,
        value: Piece,
        reserved: &str,
        vocabulary: &Vocabulary,
        level: &mut Level,
    ) -> Result<(), Diagnostic> {
        let (word, rest) = value.first_word();
        let fault = |message: String| Diagnostic::error("bad-definition", message).at(word, "");
        let mut characters = word.text.chars();
        let symbol = match (characters.next(), characters.next()) {
            (Some(symbol), None)
                if !reserved.contains(symbol)
                    && !symbol.is_whitespace()
                    && !symbol.is_control() =>
            {
                symbol
            }
            (Some(_), None) => {
                return Err(fault(format!("{} cannot be given a meaning", quoted(word.text)))
                    .help("choose another character"));
            }
            _ => {
                return Err(fault("a definition begins with one character".to_owned())
                    .help("such as `b wall ./brick.png`"));
            }
        };
        let (meanings, first) = self.0.entry(symbol).or_insert_with(|| (Vec::new(), word.into()));
        let meaning = parse_meaning(rest, vocabulary, level)?;
        if !meanings.iter().all(|earlier| earlier.goes_with(&meaning)) {
            let fault = fault(format!("`{symbol}` is defined twice"))
                .at(first.clone(), "first defined here");
            return Err(fault.note(
                "a character can have a floor, a ceiling and one other thing, and a light if that thing stands on the floor",
            ));
        }
        meanings.push(meaning);
        Ok(())
    }
}

fn parse_meaning(
    definition: Piece,
    vocabulary: &Vocabulary,
    Level { textures, tags, .. }: &mut Level,
) -> Result<Meaning, Diagnostic> {
    let (word, rest) = definition.first_word();
    let mut picture = |value: Piece, role: TextureRole, stand_in: &'static str, extra| {
        options::picture(value, role, stand_in, extra, textures)
    };
    let mut optional = |value: Piece, stand_in: &'static str| match value.is_empty() {
        true => Ok(None),
        false => picture(value, TextureRole::Opaque, stand_in, &[]).map(|it| Some(it.texture)),
    };
    Ok(match keyword(word, "kind", &KINDS)? {
        Kind::Door => {
            let (texture, tag) = options::tagged_picture(rest, "forest-door", textures, tags)?;
            Meaning::Door { texture, lock: None, tag }
        }
        Kind::Switch => match options::tagged_picture(rest, "switch", textures, tags)? {
            (texture, Some(tag)) => Meaning::Switch { texture, tag },
            (_, None) => {
                let fault = Diagnostic::error("missing-value", "a switch needs a tag");
                return Err(fault
                    .at(definition.end(), "")
                    .help("add one such as `tag=bridge`, and give the same to a door or a lift"));
            }
        },
        Kind::Locked => {
            let (item, texture) = rest.first_word();
            Meaning::Door {
                lock: Some(vocabulary.lock(item)?),
                texture: optional(texture, "locked-door")?,
                tag: None,
            }
        }
        Kind::Secret => Meaning::Secret(optional(rest, "ashlar")?),
        Kind::Floor => Meaning::Floor(options::plane(rest, false, textures, tags)?),
        Kind::Ceiling => Meaning::Ceiling(options::plane(rest, true, textures, tags)?),
        Kind::Wall => {
            let Picture { texture, height, .. } =
                picture(rest, TextureRole::Opaque, "ashlar", &["height"])?;
            Meaning::Wall { texture, height }
        }
        Kind::Window => {
            Meaning::Window(picture(rest, TextureRole::Cutout, "forest-window", &[])?.texture)
        }
        kind @ (Kind::Sprite | Kind::Prop) => {
            let is_solid = matches!(kind, Kind::Prop);
            let extra: &[&str] = if is_solid { &["size", "opens"] } else { &["size"] };
            let Picture { texture, facing, size, opens, .. } =
                picture(rest, TextureRole::Cutout, "urn", extra)?;
            if opens.is_some() && !vocabulary.has_camp {
                let fault = Diagnostic::error("bad-option", "only the Wilds have stations to open");
                return Err(fault.at(rest, "").help("add `--campaign wilds`, or remove `opens`"));
            }
            Meaning::Sprite { texture, facing, size, is_solid, opens }
        }
        Kind::Light => Meaning::Light(light(rest)?),
        Kind::Item => {
            Meaning::Spawn(vocabulary.spawned(rest, "item", &[SpawnKind::Key, SpawnKind::Item])?)
        }
        Kind::Trap => Meaning::Spawn(vocabulary.spawned(rest, "trap", &[SpawnKind::Trap])?),
        Kind::Monster => Meaning::Spawn(vocabulary.monster(rest)?),
        Kind::Exit if rest.is_empty() => Meaning::Exit,
        Kind::Exit => {
            return Err(
                Diagnostic::error("bad-definition", "`exit` takes nothing after it").at(rest, "")
            );
        }
    })
}

/// Parses `r,g,b radius [flicker|orbit]`.
fn light(value: Piece) -> Result<PlacedLight, Diagnostic> {
    let (colour, rest) = leading_colour(value)?;
    let (radius, motion) = rest.first_word();
    let radius = decimal(radius, "light's radius", 0.1..=MAX_LIGHT_RADIUS)?;
    let motions = [("flicker", Motion::Flicker), ("orbit", Motion::Orbit)];
    let motion =
        if motion.is_empty() { Motion::Steady } else { keyword(motion, "motion", &motions)? };
    Ok(PlacedLight { cell: Cell::ZERO, colour, radius, motion })
}

/// A limit that a room has exceeded: the number, and the name of what it counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Overflow(pub(super) usize, pub(super) &'static str);

impl Overflow {
    pub(super) fn fault(self) -> Diagnostic {
        let message = format!("the room has more than the limit of {} {}", self.0, self.1);
        Diagnostic::error("too-many", message)
    }

    pub(super) fn explain(self, place: Piece) -> Diagnostic {
        self.fault().at(place, "the first one too many")
    }
}

/// Adds to the room what a character means, and returns the tile for its cell.
pub(super) fn place(meanings: &[Meaning], cell: Cell, room: &mut Room) -> Result<Tile, Overflow> {
    fn add<T>(
        list: &mut Vec<T>,
        item: T,
        limit: usize,
        name: &'static str,
    ) -> Result<u16, Overflow> {
        if list.len() == limit {
            return Err(Overflow(limit, name));
        }
        list.push(item);
        Ok((list.len() - 1) as u16)
    }
    let mut tile = if meanings.is_empty() { Tile::Wall } else { Tile::Floor };
    let mut profile = planes_of(meanings);
    for meaning in meanings {
        match *meaning {
            Meaning::Floor(_) | Meaning::Ceiling(_) => {}
            Meaning::Wall { texture, height } => {
                (tile, profile.wall_height) = (Tile::TexturedWall(texture as u16), height)
            }
            Meaning::Window(texture) => tile = Tile::Window(texture as u16),
            Meaning::Door { texture, ref lock, tag } => {
                tile = Tile::Door(add(
                    &mut room.doors,
                    Door { cell, texture, lock: lock.clone(), tag },
                    MAX_MOVERS,
                    "doors",
                )?)
            }
            Meaning::Switch { texture, tag } => {
                let switch = Switch { cell, texture, tag };
                tile = Tile::Switch(add(&mut room.switches, switch, MAX_SWITCHES, "switches")?)
            }
            Meaning::Secret(texture) => {
                tile = Tile::Secret(add(
                    &mut room.secrets,
                    Secret { cell, texture },
                    MAX_MOVERS,
                    "secret walls",
                )?)
            }
            Meaning::Sprite { texture, facing, size, is_solid, opens } => {
                let sprite = PlacedSprite { cell, texture, facing, size };
                add(&mut room.sprites, sprite, MAX_SPRITES, "sprites")?;
                if let Some(opens) = opens {
                    let station = PlacedStation { cell, opens, size };
                    add(&mut room.stations, station, MAX_STATIONS, "stations")?;
                }
                room.has_large_thing |= size > 1.0;
                tile = if is_solid { Tile::Prop } else { Tile::Floor };
            }
            Meaning::Light(light) => {
                add(&mut room.lights, PlacedLight { cell, ..light }, MAX_LIGHTS, "lights")?;
            }
            Meaning::Spawn(_) if room.spawns.len() == MAX_SPAWNS => {
                return Err(Overflow(MAX_SPAWNS, "items and monsters"));
            }
            Meaning::Spawn(ref what) => room.add_spawn(Spawn { cell, what: what.clone() }),
            Meaning::Exit => {
                add(&mut room.exits, cell, MAX_SPRITES, "exits")?;
                tile = Tile::Exit;
            }
        }
    }
    set_profile(profile, cell, room).map(|()| tile)
}

/// Gives a cell the parts that `profile` has, in place of any that it had.
pub(super) fn set_profile(profile: Profile, cell: Cell, room: &mut Room) -> Result<(), Overflow> {
    let added = room.terrain.add(room.tiles.size(), cell, profile);
    added.ok_or(Overflow(MAX_PROFILES, "combinations of floor, ceiling and wall height"))
}

/// A character as a message names it.
pub(super) fn name_of(symbol: char) -> String {
    if symbol.is_ascii_graphic() || symbol.is_alphanumeric() {
        format!("`{symbol}`")
    } else {
        format!("U+{:04X}", symbol as u32)
    }
}

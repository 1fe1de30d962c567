//! The tiles that a converted level has: its own, and a palette of all that the game offers.

use std::collections::BTreeSet;

use super::meanings::{
    self, EXIT, GATE, PLAIN_DOOR, PLAIN_FLOOR, PLAIN_WALL, PLAYER, Part, RANDOM_MONSTER,
};
use crate::content::Ruleset;
use crate::level::{self, Cell, Direction, Rgb, Room, SpawnKind};
use crate::rules::{Id, ItemKind};
use crate::scene::{Plane, TextureId};

/// The tint that changes nothing.
pub(super) const NO_TINT: Rgb = [128; 3];

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Tile {
    pub(super) meaning: String,
    pub(super) picture: Picture,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Picture {
    None,
    Colour(Rgb),
    /// One of the level's textures.
    Texture(TextureId),
    /// A picture of the store, and its tint.
    Named(String, Rgb),
}

impl Tile {
    fn new(meaning: impl Into<String>, picture: Picture) -> Self {
        Self { meaning: meaning.into(), picture }
    }

    /// The tile for a cell's floor and ceiling, or for the rest of what it has.
    pub(super) fn of_cell(lines: &[&String], room: &Room, cell: Cell, ruleset: &Ruleset) -> Self {
        let first = lines.first().map_or(PLAIN_FLOOR, |it| it);
        let picture = match Part::of(first) {
            _ if first == PLAIN_FLOOR => of_plane(room.look.floor),
            Part::Floor | Part::Ceiling => of_plane(
                room.terrain.floor_at(cell).and_then(|it| it.plane).unwrap_or(room.look.floor),
            ),
            Part::Light => Picture::None,
            Part::Thing => {
                texture_at(room, cell).map_or_else(|| of_spawn(first, ruleset), Picture::Texture)
            }
        };
        let meaning =
            lines.iter().skip(1).fold(first.to_owned(), |all, line| format!("{all}\n{line}"));
        Self::new(meaning, picture)
    }

    /// The tile for a `@SPAWN`, which does not say whether an item is a trap.
    pub(super) fn of_spawn(meaning: &str, ruleset: &Ruleset) -> Self {
        let (kind, id) = meanings::split(meaning);
        let is_trap = |(name, it): &(level::Name, level::Spawned)| {
            it.kind == SpawnKind::Trap && name.eq_ignore_ascii_case(id)
        };
        match kind == "item" && ruleset.vocabulary.spawns.iter().any(is_trap) {
            true => Self::new(format!("trap {id}"), of_spawn(meaning, ruleset)),
            false => Self::new(meaning, of_spawn(meaning, ruleset)),
        }
    }
}

fn of_plane(plane: Plane) -> Picture {
    match plane {
        Plane::Colour(colour) => Picture::Colour(colour),
        Plane::Texture(id) | Plane::Sky(id) => Picture::Texture(id),
    }
}

fn texture_at(room: &Room, cell: Cell) -> Option<TextureId> {
    let (fittings, wall) = (&room.look.fittings, room.look.walls[0]);
    Some(match room.tiles.get(cell) {
        level::Tile::Outside | level::Tile::Wall => wall,
        level::Tile::TexturedWall(id) | level::Tile::Window(id) => id.into(),
        level::Tile::Door(index) => {
            let door = &room.doors[usize::from(index)];
            door.texture.unwrap_or(if door.lock.is_some() {
                fittings.locked_door
            } else {
                fittings.door
            })
        }
        level::Tile::Secret(index) => room.secrets[usize::from(index)].texture.unwrap_or(wall),
        level::Tile::Switch(index) => {
            room.switches[usize::from(index)].texture.unwrap_or(fittings.switch[0])
        }
        level::Tile::Gate(_) => fittings.gate,
        level::Tile::Exit => fittings.open_exit,
        level::Tile::Floor | level::Tile::Prop => {
            room.sprites.iter().find(|it| it.cell == cell)?.texture
        }
    })
}

fn of_spawn(meaning: &str, ruleset: &Ruleset) -> Picture {
    let (kind, rest) = meanings::split(meaning);
    let (written, rules) = (rest.split_whitespace().next().unwrap_or_default(), &ruleset.rules);
    let id = ruleset
        .vocabulary
        .spawns
        .iter()
        .map(|it| &it.0)
        .find(|it| it.eq_ignore_ascii_case(written));
    let found = id.and_then(|id| match &*kind {
        "monster" => rules.monsters.get(&Id::new(id.clone())).map(|it| (&it.picture, it.tint)),
        "item" | "trap" => rules.items.get(&Id::new(id.clone())).map(|it| (&it.picture, NO_TINT)),
        _ => None,
    });
    found.map_or(Picture::None, |(name, tint)| Picture::Named(name.clone(), tint))
}

fn named(name: &str) -> Picture {
    Picture::Named(name.to_owned(), NO_TINT)
}

/// The tilesets that every level gets, by name. `room` gives the look of the plain tiles.
pub(super) fn palette(
    room: &Room,
    is_stage: bool,
    ruleset: &Ruleset,
) -> [(&'static str, Vec<Tile>); 6] {
    let rules = &ruleset.rules;
    let theme =
        ruleset.vocabulary.themes.iter().find(|it| Some(&it.region) == room.region.as_ref());
    let themed = |part: &str| named(&format!("{}-{part}", theme.map_or("forest", |it| &it.prefix)));
    let mut basics = vec![
        Tile::new(PLAIN_FLOOR, of_plane(room.look.floor)),
        Tile::new(PLAIN_WALL, Picture::Texture(room.look.walls[0])),
        Tile::new(PLAIN_DOOR, themed("door")),
        Tile::new("secret", Picture::Texture(room.look.walls[0])),
        Tile::new(EXIT, named("exit")),
        Tile::new("switch tag=a", named("switch")),
        Tile::new("door tag=a", themed("door")),
        Tile::new("light 255,190,110 5", Picture::None),
        Tile::new("light 110,170,255 5", Picture::None),
    ];
    basics.extend(
        ruleset
            .vocabulary
            .locks
            .iter()
            .map(|(name, _)| Tile::new(format!("locked {name}"), named("locked-door"))),
    );
    basics.extend(
        Direction::ALL.map(|side| Tile::new(format!("{PLAYER} {}", side.name()), Picture::None)),
    );
    basics.extend(
        is_stage
            .then(|| [Tile::new(GATE, themed("gate")), Tile::new(RANDOM_MONSTER, Picture::None)])
            .into_iter()
            .flatten(),
    );

    let heights = (-2..=8)
        .filter(|it| *it != 0)
        .map(|quarters| format!("floor height={}", f64::from(quarters) / 4.0));
    let others = ["floor height=0 lift=1", "ceiling height=1", "ceiling height=2", "ceiling sky"]
        .map(String::from);
    let mut terrain =
        Vec::from_iter(heights.chain(others).map(|it| Tile::new(it, of_plane(room.look.floor))));
    terrain.push(Tile::new("floor builtin:water height=-0.25 liquid", named("water")));
    terrain.push(Tile::new("floor builtin:magma height=-0.25 liquid hurts=20", named("magma")));
    let (mut walls, mut props) = (Vec::new(), Vec::new());
    let in_tables = BTreeSet::from_iter(
        (rules.monsters.values().map(|it| &*it.picture))
            .chain(rules.items.values().map(|it| &*it.picture)),
    );
    for name in ruleset.store.picture_names().filter(|it| is_scenery(it) && !in_tables.contains(it))
    {
        let tile = |kind: &str| Tile::new(format!("{kind} builtin:{name}"), named(name));
        let has_holes = ruleset.store.picture(name).is_some_and(|it| {
            it.is_trimmed() || it.image_once().pixels().any(|texel| texel[3] == 0)
        });
        let is_floor =
            name.ends_with("floor") || ["turf", "snow", "water", "magma", "lift"].contains(&name);
        match name {
            _ if name.ends_with("window") => walls.push(tile("window")),
            _ if name.ends_with("door") => walls.push(tile("door")),
            _ if has_holes => props.push(tile("prop")),
            _ if is_floor => terrain.push(tile("floor")),
            _ => walls.push(tile("wall")),
        }
    }
    let spawn = |meaning: String| Tile::of_spawn(&meaning, ruleset);
    let monsters = rules.monsters.iter().map(|(id, _)| spawn(format!("monster {}", id.as_str())));
    let items = rules.items.iter().map(|(id, item)| {
        spawn(format!(
            "{} {}",
            if matches!(item.kind, ItemKind::Trap { .. }) { "trap" } else { "item" },
            id.as_str()
        ))
    });
    [
        ("basics", basics),
        ("terrain", terrain),
        ("walls", walls),
        ("props", props),
        ("monsters", monsters.collect()),
        ("items", items.collect()),
    ]
}

/// Whether a picture is one that a level would name, and not a part of another or of the screen.
fn is_scenery(name: &str) -> bool {
    const STARTS: [&str; 12] = [
        "ally-",
        "burst-",
        "exit",
        "item-",
        "monster-",
        "portrait-",
        "region-",
        "shot-",
        "snare-",
        "switch",
        "trap-",
        "weapon-",
    ];
    const ENDS: [&str; 9] =
        ["-2", "-3", "-base", "-cornice", "-gate", "-passage", "-shaft", "-sky", "jamb"];
    !STARTS.iter().any(|it| name.starts_with(it)) && !ENDS.iter().any(|it| name.ends_with(it))
}

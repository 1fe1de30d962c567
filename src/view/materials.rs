//! Numbering a room's tiles by what they are made of.
//!
//! Each cell that can move gets a material of its own. Moving it then changes only that material,
//! and the tile grid stays as it is on the GPU.

use std::collections::HashMap;

use glam::{DVec2, Vec2};

use super::variants::{self, PATTERNS};
use crate::game::{Bounds, Game, Surroundings};
use crate::level::{Cell, Direction, Textures, Tile};
use crate::scene::{Material, Part, TextureId};

#[derive(Clone, Debug)]
pub(super) struct MaterialPalette(Vec<Entry>);

#[derive(Clone, Copy, Debug)]
enum Entry {
    /// A tile, and a cell where it stands.
    Tile(Tile, Cell),
    /// A secret wall that has not been pushed, with its own texture if it has one.
    Secret(Option<TextureId>),
    /// A flat room's wall, likewise, in one pattern of its variants.
    Varied(Option<TextureId>, usize),
    /// A cell on the track of the slide with this index.
    Track(usize, Cell),
    /// A material that no tile uses. It makes the shaders for moving walls compile before any wall
    /// is pushed.
    Vacant,
}

impl Entry {
    fn is_door(self) -> bool {
        matches!(self, Self::Tile(Tile::Door(_) | Tile::Window(_) | Tile::Gate(_) | Tile::Exit, _))
    }
}

impl MaterialPalette {
    /// Returns each tile's material number, row by row, and the palette that the numbers are from.
    pub(super) fn lay_out(
        Surroundings { room, room_state }: Surroundings,
        textures: &Textures,
    ) -> (Vec<u16>, Self) {
        // The shaders take the first material for whatever lies beyond the map.
        let mut entries = vec![Entry::Tile(Tile::Wall, Cell::ZERO)];
        let mut add = |entry: Entry| {
            entries.push(entry);
            entries.len() as u16
        };
        let mut numbers: HashMap<(Tile, bool), u16> = HashMap::new();
        let mut secrets = HashMap::new();
        // The number of each wall's first pattern, which the others follow.
        let varied = Vec::from_iter(variants::walls_in(room, textures).into_iter().map(|wall| {
            (wall, std::array::from_fn::<_, PATTERNS, _>(|it| add(Entry::Varied(wall, it)))[0])
        }));
        let pattern = |wall: Option<TextureId>, cell: Cell| {
            let (_, first) = varied.iter().find(|(known, _)| *known == wall)?;
            Some(first + variants::pattern_at(cell) as u16)
        };
        let mut tiles = Vec::with_capacity(room.tiles.values().len());
        tiles.extend(room.tiles.cells().zip(room.tiles.values()).map(|(cell, &tile)| {
            let key = match tile {
                Tile::Floor | Tile::Prop => return 0,
                Tile::Outside => return 1,
                Tile::Wall => return pattern(None, cell).unwrap_or(1),
                Tile::TexturedWall(texture) => match pattern(Some(texture.into()), cell) {
                    Some(number) => return number,
                    None => (tile, false),
                },
                Tile::Window(_) => (tile, room.spans_west_to_east(cell)),
                Tile::Switch(index) => match room.switches[usize::from(index)].texture {
                    Some(texture) => (Tile::TexturedWall(texture as u16), false),
                    None => (tile, false),
                },
                Tile::Secret(index) => {
                    let texture = room.secrets[usize::from(index)].texture;
                    return *secrets.entry(texture).or_insert_with(|| add(Entry::Secret(texture)));
                }
                _ => (tile, false),
            };
            *numbers.entry(key).or_insert_with(|| add(Entry::Tile(key.0, cell)))
        }));
        if !room.secrets.is_empty() {
            add(Entry::Vacant);
        }
        let size = room.tiles.size();
        for (index, slide) in room_state.slides.iter().enumerate() {
            for cell in slide.track() {
                tiles[(cell.y * size.x + cell.x) as usize] = add(Entry::Track(index, cell));
            }
        }
        (tiles, Self(entries))
    }

    /// The materials at `progress` of the way through the latest tick. `gate` is given the texture
    /// of a shut gate and a gate's index, and returns the texture that it has now.
    pub(super) fn materials(
        &self,
        game: &Game,
        progress: f64,
        flip_faces: bool,
        gate: impl Fn(TextureId, usize) -> TextureId,
    ) -> Vec<Material> {
        let around @ Surroundings { room, room_state } = game.surroundings();
        let fittings = room.look.fittings;
        let walls = Direction::ALL.map(|looking| {
            room.look.walls[if flip_faces { looking.opposite() } else { looking } as usize]
        });
        let own_or_walls = |own: Option<TextureId>| own.map_or(walls, |texture| [texture; 4]);
        let part = |bounds: Option<Bounds>, shift: DVec2| Part {
            bounds: bounds.map(|bounds| [bounds.low.as_vec2(), bounds.high.as_vec2()]),
            shift: shift.as_vec2(),
            is_see_through: false,
            jamb: None,
        };
        let describe = |entry: &Entry| match *entry {
            Entry::Tile(Tile::TexturedWall(texture), _) => ([texture.into(); 4], None),
            Entry::Tile(Tile::Gate(index), _) => ([gate(fittings.gate, index.into()); 4], None),
            Entry::Tile(Tile::Switch(index), _) => {
                let is_on = game.state.switches.is_on(room.switches[usize::from(index)].tag);
                ([fittings.switch[usize::from(is_on)]; 4], None)
            }
            Entry::Tile(Tile::Exit, _) => (
                [if game.is_exit_open() { fittings.open_exit } else { fittings.shut_exit }; 4],
                None,
            ),
            Entry::Tile(Tile::Window(texture), cell) => (
                [texture.into(); 4],
                Some(Part {
                    is_see_through: true,
                    ..part(Bounds::panel(room, cell, 0.0), DVec2::ZERO)
                }),
            ),
            Entry::Tile(Tile::Door(index), cell) => {
                let (door, openness) = (
                    &room.doors[usize::from(index)],
                    room_state.doors[usize::from(index)].openness(progress),
                );
                let texture = door.texture.unwrap_or(if door.lock.is_some() {
                    fittings.locked_door
                } else {
                    fittings.door
                });
                let panel = part(around.opaque_part(cell, progress), DVec2::ZERO);
                (
                    [texture; 4],
                    Some(Part {
                        shift: Vec2::splat(openness as f32),
                        jamb: Some(fittings.jamb),
                        ..panel
                    }),
                )
            }
            Entry::Tile(..) => (walls, None),
            Entry::Secret(texture) => (own_or_walls(texture), None),
            Entry::Varied(texture, pattern) => {
                (variants::vary(own_or_walls(texture), pattern, &game.level.textures), None)
            }
            Entry::Vacant => (walls, Some(part(None, DVec2::ZERO))),
            Entry::Track(index, cell) => {
                let slide = room_state.slides[index];
                let textures = own_or_walls(room.secrets[slide.secret].texture);
                (
                    textures,
                    Some(part(
                        around.opaque_part(cell, progress),
                        slide.corner(progress) - cell.as_dvec2(),
                    )),
                )
            }
        };
        let material = |entry: &Entry| {
            let (textures, part) = describe(entry);
            Material {
                textures,
                part,
                is_door: entry.is_door(),
                has_variants: matches!(entry, Entry::Tile(..)),
            }
        };
        self.0.iter().map(material).collect()
    }
}

//! Turning a room's terrain into sectors, with every default filled in.

use std::collections::{BTreeMap, BTreeSet};

use crate::game::Surroundings;
use crate::level::{Cell, Direction, Drive, Grid, Height, Room, Tile};
use crate::scene::{Plane, Sector, Terrain, TextureId, Trims};

/// What is in a cell, as far as that decides its heights.
#[derive(Clone, Copy)]
enum Occupant {
    Nothing,
    Wall,
    /// A door, a window, a gate or an exit.
    Fitting,
    /// A secret wall that has been pushed can be anywhere along its track.
    SlidingWall,
    /// The cell is beyond the map's outline.
    Void,
}

const OCCUPANTS: usize = 5;

/// A sector that moves, and the index of the lift that it is part of.
#[derive(Clone, Copy, Debug)]
pub(super) struct LiftSector {
    pub(super) sector: u16,
    pub(super) lift: usize,
}

/// Returns the room's sectors and each cell's index into them, or `None` for a flat room.
pub(super) fn lay_out(
    around @ Surroundings { room, room_state }: Surroundings,
    trims: &[Trims],
) -> Option<(Terrain, Vec<LiftSector>)> {
    if room.is_flat() {
        return None;
    }
    let exterior = if room.is_under_sky() { room.tiles.exterior() } else { Grid::default() };
    let floors = room.terrain.profiles().iter().map(|profile| profile.floor_height().tiles());
    let lowest = floors.chain(room.lifts.iter().map(|it| it.range()[0] as f32)).fold(0.0, f32::min);
    let mut sectors = Vec::new();
    let mut numbers = vec![None; (room.terrain.profiles().len() + 1) * OCCUPANTS];
    let mut number = |cell: Cell, occupant: Occupant| {
        let slot = room.terrain.number_at(cell) * OCCUPANTS + occupant as usize;
        *numbers[slot].get_or_insert_with(|| {
            sectors.push(sector(room, cell, occupant, lowest));
            sectors.len() as u16 - 1
        })
    };
    let occupant = |cell: Cell| match room.tiles.get(cell) {
        Tile::Floor | Tile::Prop => Occupant::Nothing,
        Tile::Outside if exterior.get(cell) => Occupant::Void,
        Tile::Outside | Tile::Wall | Tile::TexturedWall(_) | Tile::Secret(_) | Tile::Switch(_) => {
            Occupant::Wall
        }
        Tile::Door(_) | Tile::Window(_) | Tile::Gate(_) | Tile::Exit => Occupant::Fitting,
    };
    let mut cells = Vec::from_iter(room.tiles.cells().map(|cell| number(cell, occupant(cell))));
    for cell in room_state.slides.iter().flat_map(|slide| slide.track()) {
        cells[(cell.y * room.tiles.size().x + cell.x) as usize] =
            number(cell, Occupant::SlidingWall);
    }
    for switch in room.switches.iter().filter(|switch| switch.texture.is_none()) {
        if let Some(sector) = single_lever(room, switch.cell) {
            cells[(switch.cell.y * room.tiles.size().x + switch.cell.x) as usize] =
                sectors.len() as u16;
            sectors.push(sector);
        }
    }
    let mut moving = Vec::new();
    for (index, lift) in room.lifts.iter().enumerate() {
        let mut own = BTreeMap::new();
        for &cell in &lift.cells {
            let number = *own.entry(room.terrain.number_at(cell)).or_insert_with(|| {
                moving.push(LiftSector { sector: sectors.len() as u16, lift: index });
                let sector = open_sector(room, cell);
                sectors.push(match lift.drive {
                    Drive::Tide(sea) if around.is_flooded(index) => under_sea(sector, sea),
                    _ => sector,
                });
                sectors.len() as u16 - 1
            });
            cells[(cell.y * room.tiles.size().x + cell.x) as usize] = number;
        }
    }
    let walls = BTreeSet::from_iter(room.upright_textures());
    let trims = trims.iter().filter(|trims| walls.contains(&trims.wall)).cloned().collect();
    Some((Terrain { cells, sectors, trims }, moving))
}

/// Makes the sector for a cell. Walls and the void go down to the room's `lowest` floor.
fn sector(room: &Room, cell: Cell, occupant: Occupant, lowest: f32) -> Sector {
    let open = open_sector(room, cell);
    let wall_top = room.wall_height(cell).map_or(Sector::ENDLESS, |top| top.tiles());
    let solid = |top: f32| Sector {
        floor: lowest.min(top),
        top,
        ceiling: Sector::ENDLESS,
        roof: Sector::ENDLESS,
        is_liquid: false,
        ..open
    };
    match occupant {
        Occupant::Nothing => open,
        Occupant::Wall => solid(wall_top),
        Occupant::Void => Sector { floor_plane: room.look.ceiling, ..solid(lowest) },
        Occupant::SlidingWall => Sector { top: wall_top.clamp(open.floor, open.ceiling), ..open },
        Occupant::Fitting => with_lintel(room, cell, open),
    }
}

fn open_sector(room: &Room, cell: Cell) -> Sector {
    let (look, profile) = (room.look, room.terrain.at(cell));
    let (own_floor, own_ceiling) =
        (profile.floor.unwrap_or_default(), profile.ceiling.unwrap_or_default());
    let (floor, slab) = (profile.floor_height().tiles(), room.slab(cell));
    let usual_ceiling = match own_ceiling.is_hole == room.is_under_sky() {
        true => look.ceiling,
        false => look.other_overhead.unwrap_or(wall_plane(room, cell)),
    };
    Sector {
        floor,
        top: floor,
        ceiling: slab.map_or(Sector::ENDLESS, |slab| slab.underside.tiles()),
        roof: slab.and_then(|slab| slab.top).map_or(Sector::ENDLESS, Height::tiles),
        floor_plane: own_floor.plane.unwrap_or(look.floor),
        ceiling_plane: own_ceiling.plane.unwrap_or(usual_ceiling),
        floor_side: own_floor.side,
        ceiling_side: own_ceiling.side,
        is_fitting: false,
        is_liquid: own_floor.is_liquid,
    }
}

/// A floor that is a liquid already keeps its own look.
fn under_sea(sector: Sector, sea: TextureId) -> Sector {
    match sector.is_liquid {
        true => sector,
        false => Sector {
            floor_plane: Plane::Texture(sea),
            floor_side: Some(sea),
            is_liquid: true,
            ..sector
        },
    }
}

/// The sector that shows the built-in switch once, on the floor before it, with wall above. Where
/// it is used from several heights there is none, and the lever repeats as on any wall.
fn single_lever(room: &Room, cell: Cell) -> Option<Sector> {
    let beside = Direction::ALL.into_iter().map(|side| cell + side.step());
    let open = beside.filter(|&other| !room.tiles.get(other).closes_map());
    let mut floors =
        open.map(|it| room.lift_at(it).is_none().then(|| room.floor_height(it).tiles()));
    let floor = floors.next()?.filter(|&first| floors.all(|other| other == Some(first)))?;
    let (top, roof) = (floor + 1.0, room.wall_height(cell).map_or(Sector::ENDLESS, Height::tiles));
    (top < roof).then(|| Sector {
        floor,
        top,
        ceiling: top,
        roof,
        ceiling_plane: wall_plane(room, cell),
        is_fitting: true,
        is_liquid: false,
        ..open_sector(room, cell)
    })
}

/// What the wall over a cell is made of.
fn wall_plane(room: &Room, cell: Cell) -> Plane {
    let side = room.terrain.at(cell).ceiling.and_then(|ceiling| ceiling.side);
    Plane::Texture(side.unwrap_or(room.look.walls[0]))
}

/// Makes the sector for a fitting, which is one tile high and may have wall above it.
fn with_lintel(room: &Room, cell: Cell, open: Sector) -> Sector {
    let fitting = Sector { top: open.ceiling.min(open.floor + 1.0), is_fitting: true, ..open };
    if room.slab(cell).map(|slab| slab.underside) == room.ceiling_height(cell) {
        return fitting;
    }
    let own = room.terrain.at(cell).ceiling.and_then(|ceiling| ceiling.plane);
    Sector { ceiling_plane: own.unwrap_or(wall_plane(room, cell)), ..fitting }
}

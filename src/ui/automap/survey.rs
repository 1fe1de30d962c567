//! What a map may show of a room: the floor that can be walked to, and what borders it. Whatever
//! lies behind a secret wall stays unknown.

use glam::{IVec2, ivec2};

use crate::level::{Cell, Grid, Tile};
use crate::ui::canvas::Area;
use crate::ui::hud_state::Automap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Ground {
    #[default]
    Unknown,
    Floor,
    Prop,
    Wall,
    Window,
    Door,
    Locked,
    Passage,
    Exit,
}

impl Ground {
    fn is_open(self) -> bool {
        matches!(self, Self::Floor | Self::Prop | Self::Window | Self::Door | Self::Locked)
    }
}

pub(super) struct Survey {
    /// The cells of the room that it covers.
    pub(super) cells: Area,
    ground: Grid<Ground>,
}

impl Survey {
    /// Finds what may be shown of a room. If that is larger than `side`, only the part around the
    /// player or the entry is covered.
    pub(super) fn of(automap: &Automap, index: usize, side: i32) -> Self {
        let (room, is_here) = (&automap.level.rooms[index], index == automap.room);
        let focus = if is_here { automap.pose } else { room.entry }.cell();
        let size = room.tiles.size().min(IVec2::splat(side));
        let cells =
            Area { low: (focus - size / 2).clamp(IVec2::ZERO, room.tiles.size() - size), size };

        let mut ground = Grid::new(size);
        for cell in ground.cells() {
            let kind = match room.tiles.get(cells.low + cell) {
                Tile::Floor => Ground::Floor,
                Tile::Prop => Ground::Prop,
                Tile::Window(_) => Ground::Window,
                Tile::Door(door) if room.doors[usize::from(door)].lock.is_some() => Ground::Locked,
                Tile::Door(_) => Ground::Door,
                Tile::Gate(_) => Ground::Passage,
                Tile::Exit => Ground::Exit,
                Tile::Outside | Tile::Wall | Tile::TexturedWall(_) | Tile::Secret(_) => {
                    Ground::Wall
                }
            };
            ground.set(cell, kind);
        }
        for &(cell, is_wall) in automap.moved_walls.iter().filter(|_| is_here) {
            ground.set(cell - cells.low, if is_wall { Ground::Wall } else { Ground::Floor });
        }

        // Floor at the edge of the covered part may well be reached by a way beyond it.
        let inside = Area { low: IVec2::ZERO, size }.grown(-1);
        let edges = ground.cells().filter(|&cell| !inside.contains(cell));
        let seeds = edges.chain([focus - cells.low, room.entry.cell() - cells.low]);
        let reached = ground.flood(seeds, Ground::is_open);
        for cell in ground.cells().filter(|&cell| !reached.get(cell)) {
            let mut around = (0..9).map(|index| cell + ivec2(index % 3, index / 3) - 1);
            if ground.get(cell).is_open() || !around.any(|neighbour| reached.get(neighbour)) {
                ground.set(cell, Ground::Unknown);
            }
        }
        Self { cells, ground }
    }

    pub(super) fn get(&self, cell: Cell) -> Ground {
        self.ground.get(cell - self.cells.low)
    }

    /// Each stretch of a row that is of one known kind.
    pub(super) fn runs(&self) -> impl Iterator<Item = (Area, Ground)> {
        let rows = self.ground.values().chunks(self.cells.size.x.max(1) as usize);
        let runs = rows.zip(self.cells.low.y..).flat_map(|(row, y)| {
            row.chunk_by(|a, b| a == b).scan(self.cells.low.x, move |x, run| {
                let length = run.len() as i32;
                *x += length;
                Some((Area::new(*x - length, y, length, 1), run[0]))
            })
        });
        runs.filter(|&(_, ground)| ground != Ground::Unknown)
    }
}

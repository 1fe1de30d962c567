//! What a map may show of a room: the floor that can be walked to, and what borders it. Whatever
//! lies behind a secret wall stays unknown.

use glam::{IVec2, ivec2};

use crate::level::{Cell, Grid, Tile};
use crate::ui::canvas::Area;
use crate::ui::hud_state::Automap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum CellKind {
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

impl CellKind {
    fn is_open(self) -> bool {
        matches!(self, Self::Floor | Self::Prop | Self::Window | Self::Door | Self::Locked)
    }
}

pub(super) struct KnownCells {
    /// The cells of the room that it covers.
    pub(super) cells: Area,
    kinds: Grid<CellKind>,
}

impl KnownCells {
    /// Finds what may be shown of a room. If that is larger than `side`, only the part around the
    /// player or the entry is covered.
    pub(super) fn of(automap: &Automap, index: usize, side: i32) -> Self {
        let (room, is_here) = (&automap.level.rooms[index], index == automap.room);
        let focus = if is_here { automap.pose } else { room.entry }.cell();
        let size = room.tiles.size().min(IVec2::splat(side));
        let cells =
            Area { low: (focus - size / 2).clamp(IVec2::ZERO, room.tiles.size() - size), size };

        let mut kinds = Grid::new(size);
        for cell in kinds.cells() {
            let kind = match room.tiles.get(cells.low + cell) {
                Tile::Floor => CellKind::Floor,
                Tile::Prop => CellKind::Prop,
                Tile::Window(_) => CellKind::Window,
                Tile::Door(door) if room.doors[usize::from(door)].lock.is_some() => {
                    CellKind::Locked
                }
                Tile::Door(_) => CellKind::Door,
                Tile::Gate(_) => CellKind::Passage,
                Tile::Exit => CellKind::Exit,
                Tile::Outside
                | Tile::Wall
                | Tile::TexturedWall(_)
                | Tile::Secret(_)
                | Tile::Switch(_) => CellKind::Wall,
            };
            kinds.set(cell, kind);
        }
        for &(cell, is_wall) in automap.moved_walls.iter().filter(|_| is_here) {
            kinds.set(cell - cells.low, if is_wall { CellKind::Wall } else { CellKind::Floor });
        }

        // Floor at the edge of the covered part may well be reached by a way beyond it.
        let inside = Area { low: IVec2::ZERO, size }.grown(-1);
        let edges = kinds.cells().filter(|&cell| !inside.contains(cell));
        let seeds = edges.chain([focus - cells.low, room.entry.cell() - cells.low]);
        let reached = kinds.flood(seeds, CellKind::is_open);
        for cell in kinds.cells().filter(|&cell| !reached.get(cell)) {
            let mut around = (0..9).map(|index| cell + ivec2(index % 3, index / 3) - 1);
            if kinds.get(cell).is_open() || !around.any(|neighbour| reached.get(neighbour)) {
                kinds.set(cell, CellKind::Unknown);
            }
        }
        Self { cells, kinds }
    }

    pub(super) fn get(&self, cell: Cell) -> CellKind {
        self.kinds.get(cell - self.cells.low)
    }

    /// Each stretch of a row that is of one known kind.
    pub(super) fn runs(&self) -> impl Iterator<Item = (Area, CellKind)> {
        let rows = self.kinds.values().chunks(self.cells.size.x.max(1) as usize);
        let runs = rows.zip(self.cells.low.y..).flat_map(|(row, y)| {
            row.chunk_by(|a, b| a == b).scan(self.cells.low.x, move |x, run| {
                let length = run.len() as i32;
                *x += length;
                Some((Area::new(*x - length, y, length, 1), run[0]))
            })
        });
        runs.filter(|&(_, kind)| kind != CellKind::Unknown)
    }
}

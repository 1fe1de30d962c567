//! What a map may show of a room: the floor that can be walked to, and what borders it. Whatever
//! lies behind a secret wall stays unknown.

use glam::IVec2;

use crate::level::{Cell, Drive, Grid, Height, Room, Tile, cells_round};
use crate::ui::canvas::Area;
use crate::ui::hud_state::Automap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum CellKind {
    #[default]
    Unknown,
    Floor,
    Prop,
    Liquid,
    /// A floor that hurts.
    Hazard,
    Lift,
    Switch,
    /// A door that only a switch opens.
    SwitchedDoor,
    Wall,
    Window,
    Door,
    Locked,
    Passage,
    Exit,
}

impl CellKind {
    fn of(room: &Room, cell: Cell) -> Self {
        let door = |index: u16| &room.doors[usize::from(index)];
        match room.tiles.get(cell) {
            Tile::Floor => Self::of_floor(room, cell),
            Tile::Prop => Self::Prop,
            Tile::Window(_) => Self::Window,
            Tile::Door(index) if door(index).tag.is_some() => Self::SwitchedDoor,
            Tile::Door(index) if door(index).lock.is_some() => Self::Locked,
            Tile::Door(_) => Self::Door,
            Tile::Switch(_) => Self::Switch,
            Tile::Gate(_) => Self::Passage,
            Tile::Exit => Self::Exit,
            Tile::Outside | Tile::Wall | Tile::TexturedWall(_) | Tile::Secret(_) => Self::Wall,
        }
    }

    fn of_floor(room: &Room, cell: Cell) -> Self {
        match room.terrain.floor_at(cell) {
            Some(floor) if matches!(floor.drive, Drive::Tide(_)) => Self::Liquid,
            Some(floor) if floor.lift.is_some() => Self::Lift,
            Some(floor) if floor.hurts > 0 => Self::Hazard,
            Some(floor) if floor.is_liquid => Self::Liquid,
            _ => Self::Floor,
        }
    }

    fn is_open(self) -> bool {
        !matches!(self, Self::Unknown | Self::Wall | Self::Switch | Self::Passage | Self::Exit)
    }
}

pub(super) struct KnownCells {
    /// The cells of the room that it covers.
    pub(super) cells: Area,
    kinds: Grid<CellKind>,
    /// The heights of the floors that stay still. It is empty for a room without terrain.
    heights: Grid<Option<Height>>,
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
            kinds.set(cell, CellKind::of(room, cells.low + cell));
        }
        for &(cell, is_wall) in automap.moved_walls.iter().filter(|_| is_here) {
            let kind = if is_wall { CellKind::Wall } else { CellKind::of_floor(room, cell) };
            kinds.set(cell - cells.low, kind);
        }

        // Floor at the edge of the covered part may well be reached by a way beyond it.
        let inside = Area { low: IVec2::ZERO, size }.grown(-1);
        let edges = kinds.cells().filter(|&cell| !inside.contains(cell));
        let seeds = edges.chain([focus - cells.low, room.entry.cell() - cells.low]);
        let reached = kinds.flood(seeds, CellKind::is_open);
        for cell in kinds.cells().filter(|&cell| !reached.get(cell)) {
            let mut around = cells_round(cell);
            if kinds.get(cell).is_open() || !around.any(|neighbour| reached.get(neighbour)) {
                kinds.set(cell, CellKind::Unknown);
            }
        }
        let mut heights = Grid::new(if room.is_flat() { IVec2::ZERO } else { size });
        for cell in heights.cells() {
            use CellKind::{Floor, Hazard, Liquid, Prop};
            let is_floor = matches!(kinds.get(cell), Floor | Prop | Liquid | Hazard);
            heights.set(cell, is_floor.then(|| room.floor_height(cells.low + cell)));
        }
        Self { cells, kinds, heights }
    }

    pub(super) fn height(&self, cell: Cell) -> Option<Height> {
        self.heights.get(cell - self.cells.low)
    }

    pub(super) fn has(&self, kind: CellKind) -> bool {
        self.kinds.values().contains(&kind)
    }

    pub(super) fn has_heights(&self) -> bool {
        !self.heights.values().is_empty()
    }

    pub(super) fn get(&self, cell: Cell) -> CellKind {
        self.kinds.get(cell - self.cells.low)
    }

    /// Each stretch of a row that is of one known kind and one height.
    pub(super) fn runs(&self) -> Vec<(Area, CellKind)> {
        let mut runs: Vec<(Area, CellKind)> = Vec::new();
        for cell in self.kinds.cells().map(|cell| self.cells.low + cell) {
            let kind = self.get(cell);
            let goes_on = |(run, other): &&mut (Area, CellKind)| {
                (run.high(), *other) == (cell + IVec2::Y, kind)
                    && self.height(run.low) == self.height(cell)
            };
            match runs.last_mut().filter(goes_on) {
                Some((run, _)) => run.size.x += 1,
                None if kind == CellKind::Unknown => {}
                None => runs.push((Area { low: cell, size: IVec2::ONE }, kind)),
            }
        }
        runs
    }
}

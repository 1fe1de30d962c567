//! The level boiled down for searching. Cells that the player can always go between, both ways, are
//! one node. A node's moves are found once, apart from those that depend on the world.

use std::collections::{HashMap, HashSet, VecDeque};

use super::ground::{Ground, Stand};
use super::moves::Move;
use super::world::{Readings, World};
use super::{Bound, Puzzle, Spot};
use crate::level::{Cell, Direction, Grid, Room, Tile};

pub(super) type NodeId = u32;

/// In a room's grid of nodes, the mark of a cell that will be a node by itself.
const ALONE: u32 = u32::MAX;
/// The side of the squares of cells that are passed over together in looking for somewhere to leap.
const BLOCK: i32 = 8;

pub(super) struct Node {
    /// The cell at which it was first entered.
    pub(super) spot: Spot,
    /// The moves that every world has.
    fixed: Vec<Move>,
    /// The cells that may have others, which to begin with are all on its rim.
    rim: Vec<RimCell>,
}

struct RimCell {
    cell: Cell,
    /// The moves as last found, with what they depended on.
    found: Option<(Readings, Vec<Move>)>,
}

pub(super) struct Graph<'a> {
    pub(super) puzzle: &'a Puzzle<'a>,
    pub(super) bound: Bound,
    pub(super) nodes: Vec<Node>,
    /// Moves that are sought with no budget left may be missed, and then the graph is not whole.
    pub(super) is_whole: bool,
    /// For each room, each cell's node plus one, or 0 if it has none yet.
    grids: Vec<Grid<u32>>,
    /// For blocks of cells, the one value of the grid that all but walls have, if there is one.
    blocks: HashMap<Spot, Option<u32>>,
}

/// The heights of a cell that is the same in every world, if the player can be in it.
fn fixed_stand(room: &Room, cell: Cell) -> Option<Stand> {
    let is_fixed = match room.tiles.get(cell) {
        Tile::Floor => room.lift_at(cell).is_none_or(|lift| room.lifts[lift].tag().is_none()),
        Tile::Door(index) => {
            let door = &room.doors[usize::from(index)];
            door.lock.is_none() && door.tag.is_none()
        }
        _ => false,
    };
    is_fixed.then(|| Stand::of(room, cell)).filter(|stand| stand.is_roomy())
}

fn is_blank_wall(tile: Tile) -> bool {
    matches!(tile, Tile::Outside | Tile::Wall | Tile::TexturedWall(_) | Tile::Window(_))
}

impl<'a> Graph<'a> {
    pub(super) fn new(puzzle: &'a Puzzle<'a>, bound: Bound) -> Self {
        let mut grids =
            Vec::from_iter(puzzle.level.rooms.iter().map(|it| Grid::new(it.tiles.size())));
        puzzle.variables.changing_cells().for_each(|(room, cell)| grids[room].set(cell, ALONE));
        Self { puzzle, bound, nodes: Vec::new(), is_whole: true, grids, blocks: HashMap::new() }
    }

    /// A cell's node, if the player has been anywhere in it.
    pub(super) fn known_node(&self, (room, cell): Spot) -> Option<NodeId> {
        Some(self.grids[room].get(cell)).filter(|&it| it != ALONE)?.checked_sub(1)
    }

    pub(super) fn node_at(&mut self, spot: Spot) -> NodeId {
        self.known_node(spot).unwrap_or_else(|| {
            let rim = self.flood(spot).into_iter().map(|cell| RimCell { cell, found: None });
            self.nodes.push(Node { spot, fixed: Vec::new(), rim: rim.collect() });
            self.nodes.len() as NodeId - 1
        })
    }

    /// Marks the cells of a new node. Returns those beside anything but walls and level floor.
    fn flood(&mut self, (index, seed): Spot) -> Vec<Cell> {
        let (room, grid) = (&self.puzzle.level.rooms[index], &mut self.grids[index]);
        let (mark, climb) = (self.nodes.len() as u32 + 1, self.puzzle.agility().climb());
        let first = fixed_stand(room, seed).filter(|_| grid.get(seed) != ALONE);
        grid.set(seed, mark);
        let Some(first) = first else { return vec![seed] };
        let (mut rim, mut frontier, is_flat) =
            (Vec::new(), VecDeque::from([(seed, first)]), room.is_flat());
        while let Some((cell, here)) = frontier.pop_front() {
            let mut is_on_rim = false;
            for next in Direction::ALL.map(|side| cell + side.step()) {
                let owner = grid.get(next);
                if (is_flat && owner == mark) || is_blank_wall(room.tiles.get(next)) {
                    continue;
                }
                let there = fixed_stand(room, next).filter(|_| owner == 0 || owner == mark);
                let there =
                    there.filter(|&it| here.leads_to(it, climb) && it.leads_to(here, climb));
                is_on_rim |= there.is_none_or(|it| it.low < here.high);
                if let Some(there) = there.filter(|_| owner == 0) {
                    grid.set(next, mark);
                    frontier.push_back((next, there));
                }
            }
            rim.extend(is_on_rim.then_some(cell));
        }
        rim
    }

    /// The moves that lead out of a node, or change the world from within it.
    pub(super) fn moves(&mut self, id: NodeId, world: &World) -> Vec<Move> {
        let room = self.nodes[id as usize].spot.0;
        let (mut rim, mut moves) = (std::mem::take(&mut self.nodes[id as usize].rim), Vec::new());
        let mut fixed = Vec::new();
        rim.retain_mut(|RimCell { cell, found }| {
            found.take_if(|(read, _)| {
                read.iter().any(|&(variable, value)| world[variable] != value)
            });
            let (read, own) =
                found.get_or_insert_with(|| self.moves_of_cell(id, (room, *cell), world));
            if read.is_empty() { &mut fixed } else { &mut moves }.extend_from_slice(own);
            !read.is_empty()
        });
        // Of the moves that every world has, one to each node is enough.
        let mut seen = HashSet::new();
        fixed.retain(|it| match *it {
            Move::Go { to, .. } => seen.insert(self.node_at(to)),
            _ => true,
        });
        let node = &mut self.nodes[id as usize];
        self.puzzle.budget.spend(rim.len() + moves.len() + node.fixed.len());
        node.fixed.extend(fixed);
        node.rim = rim;
        [&node.fixed[..], &moves].concat()
    }

    fn moves_of_cell(
        &mut self,
        id: NodeId,
        (room, cell): Spot,
        world: &World,
    ) -> (Readings, Vec<Move>) {
        let ground = Ground::new(self.puzzle, room, world, self.bound);
        let may_leap = !ground.room.is_flat()
            && self.has_other_ground_near(id, (room, cell), ground.heights(cell).high);
        let is_elsewhere = |spot: Spot| self.known_node(spot) != Some(id);
        let worth_a_leap = |to: Cell| is_elsewhere((room, to));
        let mut moves = ground.moves(cell, may_leap.then_some(&worth_a_leap));
        moves.retain(|it| !matches!(*it, Move::Go { to, .. } if !is_elsewhere(to)));
        self.is_whole &= self.puzzle.budget.spend(0);
        (ground.read.into_inner(), moves)
    }

    /// Whether anything but walls and this node is as near as a jump from this height could go.
    /// Open country is mostly one node, and this spares it a search from every slope.
    fn has_other_ground_near(&mut self, id: NodeId, (room, cell): Spot, height: f64) -> bool {
        let range = self.puzzle.longest_leap(room, height);
        let [low, high] = [cell - range, cell + range].map(|it| it.div_euclid(Cell::splat(BLOCK)));
        let (grid, tiles) = (&self.grids[room], &self.puzzle.level.rooms[room].tiles);
        let mut blocks =
            (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| Cell::new(x, y)));
        blocks.any(|block| {
            let owner = self.blocks.entry((room, block)).or_insert_with(|| {
                let cells =
                    (0..BLOCK * BLOCK).map(|it| block * BLOCK + Cell::new(it % BLOCK, it / BLOCK));
                let mut owners =
                    cells.filter(|&it| !is_blank_wall(tiles.get(it))).map(|it| grid.get(it));
                owners.next().map(|first| if owners.all(|it| it == first) { first } else { 0 })
            });
            owner.is_some_and(|owner| owner != id + 1)
        })
    }
}

//! Trying every order of keys, pushes and switches, with the promising ones first.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};
use std::rc::Rc;

use super::Spot;
use super::graph::{Graph, NodeId};
use super::ground::Ground;
use super::moves::{Action, Move};
use super::world::{ANY, World};

/// What the player has been able to do, in any world.
#[derive(Default)]
pub(super) struct Record {
    /// Each node that has been reached, with its place in the order of discovery.
    pub(super) nodes: HashMap<NodeId, usize>,
    pub(super) rooms: HashSet<usize>,
    /// The cells whose items a secret wall has left behind it, where they could be taken.
    pub(super) swept: HashSet<Spot>,
    /// Each exit that has been reached, and whether ever with its key.
    pub(super) exits: HashMap<Spot, bool>,
    /// The moves that first led to a node, and may be one way.
    pub(super) drops: Vec<(Rc<World>, Spot)>,
    /// The cells of switched lifts that have been dropped onto, each with its tag's value. Such a
    /// cell can be a floor in one world and a pit in another.
    lifts_dropped_to: HashSet<(Spot, u8)>,
}

/// A way to go on from somewhere that has been reached.
struct Lead {
    world: Rc<World>,
    node: NodeId,
    action: Option<Action>,
}

/// Something never done before comes first, and the latest such. Then come the leads from worlds
/// that showed something new, and of equals the earliest.
type Priority = (Option<usize>, bool, Reverse<usize>);

#[derive(Default)]
pub(super) struct Search {
    pub(super) record: Record,
    leads: Vec<Lead>,
    queue: BinaryHeap<Priority>,
    /// The nodes that have been visited in each world.
    visited: HashMap<Rc<World>, HashSet<NodeId>>,
    /// The actions that have been queued, each with the value that it replaces.
    tried: HashSet<(Option<Action>, NodeId, u8)>,
}

impl Search {
    pub(super) fn from(graph: &mut Graph, world: Rc<World>, spot: Spot) -> Self {
        let mut search = Self::default();
        search.add(Lead { world, node: graph.node_at(spot), action: None }, true);
        search
    }

    pub(super) fn from_start(graph: &mut Graph) -> Self {
        Self::from(graph, Rc::new(vec![0; graph.puzzle.variables.count]), graph.puzzle.start())
    }

    pub(super) fn is_finished(&self) -> bool {
        self.queue.is_empty()
    }

    /// Whether the next lead is something that has not been done in any world.
    pub(super) fn has_fresh_lead(&self) -> bool {
        self.queue.peek().is_some_and(|(fresh, ..)| fresh.is_some())
    }

    fn add(&mut self, lead: Lead, is_promising: bool) {
        let key = match lead.action {
            Some(Action::Throw(tag, _)) => (lead.action, 0, lead.world[tag.index()]),
            Some(Action::Push(..)) => (lead.action, 0, 0),
            None => (None, lead.node, 0),
        };
        let number = self.leads.len();
        self.queue.push((self.tried.insert(key).then_some(number), is_promising, Reverse(number)));
        self.leads.push(lead);
    }

    /// Follows one lead through all that its world lets the player reach. It stops, and returns
    /// true, at a node that `is_goal`.
    pub(super) fn follow_next(
        &mut self,
        graph: &mut Graph,
        is_goal: &dyn Fn(NodeId, Spot) -> bool,
    ) -> bool {
        let Some((.., Reverse(number))) = self.queue.pop() else { return false };
        let (puzzle, Lead { world, node, action }) = (graph.puzzle, &self.leads[number]);
        let (mut world, spot) = (World::clone(world), graph.nodes[*node as usize].spot);
        puzzle.budget.spend(1 + world.len() / 8);
        let mut moves = VecDeque::from([(*node, Move::Go { to: spot, may_be_one_way: false })]);
        match *action {
            None => puzzle.variables.keys_at(spot).iter().for_each(|&key| world[key] = 1),
            Some(Action::Push(secret, slide)) => puzzle
                .variables
                .secret(puzzle.level, secret)
                .into_iter()
                .for_each(|it| world[it] = slide.to_byte()),
            Some(Action::Throw(tag, (room, cell))) => {
                world[tag.index()] ^= 1;
                let rides = Ground::new(puzzle, room, &world, graph.bound).rides(tag, cell);
                moves.extend(rides.into_iter().map(|it| (*node, it)));
            }
        }
        let world =
            self.visited.get_key_value(&world).map_or_else(|| Rc::new(world), |it| it.0.clone());
        let mut visited = self.visited.remove(&world).unwrap_or_default();
        let (known, mut leads) = (self.record.nodes.len(), Vec::new());
        let mut actions = HashSet::new();
        while let Some((from, next)) = moves.pop_front() {
            match next {
                Move::Exit(spot) => {
                    *self.record.exits.entry(spot).or_default() |= puzzle.opens_exit(&world)
                }
                Move::Act(Action::Throw(tag, _))
                    if world[tag.index()] != 0 && !puzzle.variables.moves_lift(tag) => {}
                Move::Act(action) => {
                    leads.extend(actions.insert((from, action)).then_some((from, Some(action))))
                }
                Move::Go { to, may_be_one_way } => {
                    let node = graph.node_at(to);
                    if is_goal(node, to) {
                        return true;
                    } else if !visited.insert(node) {
                        continue;
                    }
                    self.record.note(graph, &world, to, may_be_one_way);
                    match puzzle.variables.keys_at(to).iter().any(|&key| world[key] == 0) {
                        true => leads.push((node, None)),
                        false => {
                            moves.extend(graph.moves(node, &world).into_iter().map(|it| (node, it)))
                        }
                    }
                }
            }
        }
        let is_promising = self.record.nodes.len() > known;
        // Taking a key is never a mistake, so those leads go on top.
        leads.sort_by_key(|(_, action)| action.is_none());
        for (node, action) in leads {
            self.add(Lead { world: world.clone(), node, action }, is_promising || action.is_none());
        }
        self.visited.insert(world, visited);
        false
    }
}

impl Record {
    fn note(
        &mut self,
        graph: &Graph,
        world: &Rc<World>,
        spot @ (room, cell): Spot,
        may_be_one_way: bool,
    ) {
        graph.puzzle.budget.spend(2);
        let (order, node) = (self.nodes.len(), graph.known_node(spot));
        if node.is_some_and(|node| *self.nodes.entry(node).or_insert(order) == order) {
            self.rooms.insert(room);
            self.drops.extend(may_be_one_way.then(|| (world.clone(), spot)));
        }
        if let Some(tag) = graph.puzzle.tag_under(spot).filter(|_| may_be_one_way)
            && self.lifts_dropped_to.insert((spot, world[tag.index()]))
        {
            self.drops.push((world.clone(), spot));
        }
        let ground = Ground::new(graph.puzzle, room, world, graph.bound);
        self.swept.extend(ground.resting_place_after(cell).map(|cell| (room, cell)));
    }

    /// All that could be reached if nothing that is done ever stood in the way of anything else.
    /// That takes no search, and what it lacks is out of reach for certain. It comes with the
    /// world in which all has been done.
    pub(super) fn at_best(graph: &mut Graph, start: Spot) -> (Self, Rc<World>) {
        let (puzzle, mut record) = (graph.puzzle, Self::default());
        let mut world = Rc::new(vec![0; puzzle.variables.count]);
        let mut reached = vec![start];
        let mut known = HashSet::from([graph.node_at(start)]);
        while puzzle.budget.spend(1 + world.len() / 8) {
            let (mut next_world, mut index) = (World::clone(&world), 0);
            while let Some(&spot) = reached.get(index) {
                index += 1;
                record.note(graph, &world, spot, false);
                puzzle.variables.keys_at(spot).iter().for_each(|&key| next_world[key] = 1);
                let node = graph.node_at(spot);
                for next in graph.moves(node, &world) {
                    match next {
                        Move::Go { to, .. } => {
                            reached.extend(known.insert(graph.node_at(to)).then_some(to))
                        }
                        Move::Exit(spot) => {
                            *record.exits.entry(spot).or_default() |= puzzle.opens_exit(&world)
                        }
                        Move::Act(Action::Throw(tag, _)) => next_world[tag.index()] = ANY,
                        Move::Act(Action::Push(secret, _)) => puzzle
                            .variables
                            .secret(puzzle.level, secret)
                            .into_iter()
                            .for_each(|it| next_world[it] = ANY),
                    }
                }
            }
            if next_world == *world {
                break;
            }
            world = Rc::new(next_world);
        }
        (record, world)
    }
}

//! Finding the drops after which the player can neither get back nor win.

use std::collections::HashSet;

use super::Spot;
use super::graph::{Graph, NodeId};
use super::search::{Record, Search};

/// The spots at which the player first falls into each pit, and whether those are all.
pub(super) fn find(graph: &mut Graph, record: &Record) -> (Vec<Spot>, bool) {
    graph.puzzle.budget.refill();
    let (mut pits, mut in_pits) = (Vec::new(), HashSet::<NodeId>::new());
    for (world, spot) in &record.drops {
        let landing = graph.node_at(*spot);
        if in_pits.contains(&landing) {
            continue;
        }
        // Whatever was found earlier has had its own turn, so getting there is as good as being
        // out.
        let puzzle = graph.puzzle;
        let is_way_out = |node: NodeId, spot: Spot| {
            record.nodes.get(&node).is_some_and(|&it| it < record.nodes[&landing])
                && !in_pits.contains(&node)
                && puzzle.tag_under(spot).is_none()
        };
        let mut search = Search::from(graph, world.clone(), *spot);
        let mut is_out = false;
        while !is_out && !search.is_finished() && graph.puzzle.budget.spend(1) {
            is_out = search.follow_next(graph, &is_way_out)
                || search.record.exits.values().any(|&it| it);
        }
        if is_out {
            continue;
        } else if !search.is_finished() || !graph.is_whole {
            return (pits, false);
        }
        pits.push(*spot);
        in_pits.extend(search.record.nodes.keys());
    }
    (pits, true)
}

//! Keeping the threads that run shaders in Mesa's software driver on different cores.
//!
//! They wake together for a millisecond or two. Linux often queues them on one core, above all in a
//! virtual machine, and the pass is over before it moves any.

use crate::platform::affinity;

/// What the driver calls its other threads, which draw triangles, before their numbers.
const RASTERISER: &str = "llvmpipe-";

/// Deals the cores that this thread may use among the workers of the drivers that it started. Only
/// speed depends on it, so it gives up quietly.
pub(in crate::render) fn spread() {
    let (Some(cores), Some(own_name)) = (affinity::allowed_cores(), affinity::own_name()) else {
        return;
    };
    for pool in pools(&affinity::threads(), &own_name).filter(|pool| pool.len() <= cores.len()) {
        for (index, &(worker, _)) in pool.iter().enumerate() {
            affinity::pin(worker, cores.iter().copied().skip(index).step_by(pool.len()));
        }
    }
}

/// Finds each driver's pool of workers. The driver starts a worker for each rasteriser, straight
/// after those. Workers are given no name, and so keep that of the thread that started them.
fn pools<'a, T>(
    threads: &'a [(T, String)],
    starter: &'a str,
) -> impl Iterator<Item = &'a [(T, String)]> {
    let is_rasteriser = |(_, name): &(T, String)| name.starts_with(RASTERISER);
    let runs = || threads.chunk_by(move |a, b| is_rasteriser(a) == is_rasteriser(b));
    let pairs = runs().zip(runs().skip(1)).filter(move |(first, _)| is_rasteriser(&first[0]));
    pairs
        .filter_map(|(rasterisers, later)| later.get(..rasterisers.len()))
        .filter(move |pool| pool.iter().all(|(_, name)| name == starter))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_threads_that_follow_the_rasterisers_unnamed_are_workers() {
        let found = |names: &str| {
            let threads = Vec::from_iter(names.split(' ').map(str::to_owned).enumerate());
            let ids = |pool: &[(usize, String)]| Vec::from_iter(pool.iter().map(|&(id, _)| id));
            Vec::from_iter(pools(&threads, "me").map(ids))
        };
        assert_eq!(found("me me llvmpipe-0 llvmpipe-1 me me me disk"), [[4, 5]]);
        assert_eq!(found("me llvmpipe-0 me disk llvmpipe-0 me"), [[2], [5]]);
        for names in ["me me me", "me llvmpipe-0 llvmpipe-1 me", "llvmpipe-0 llvmpipe-1 me audio"] {
            assert!(found(names).is_empty(), "{names}");
        }
    }
}

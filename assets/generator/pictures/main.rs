//! Makes the built-in pictures, which are committed in `assets/textures/` and embedded in the game.

mod catalogue;
mod classic;
mod command;
mod effects;
mod figure;
mod fittings;
mod items;
mod mask;
mod masonry;
mod material;
mod monsters;
mod noise;
mod passage;
mod picture;
mod props;
mod shapes;
mod sky;
mod snare;
mod solid;
mod storage;
mod stuffs;
mod terrain;
#[cfg(test)]
mod tests;
mod themes;
mod traps;
mod trimming;
mod weapons;

use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use catalogue::{Catalogue, Entry};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../textures");

/// The side of a wall, a floor or a prop, in texels.
const SIZE: u32 = 512;

fn everything() -> Catalogue {
    let mut catalogue = Catalogue::default();
    for add in [
        classic::add,
        fittings::add,
        themes::forest::add,
        themes::coast::add,
        themes::ash::add,
        themes::storm::add,
        themes::shadow::add,
        themes::wilds::add,
        terrain::add,
        props::add,
        sky::add,
        monsters::add,
        weapons::add,
        items::add,
        traps::add,
        effects::add,
        snare::add,
    ] {
        add(&mut catalogue);
    }
    catalogue
}

/// Runs `job` on every entry, on all cores, and returns the results in no particular order.
fn in_parallel<T: Send>(entries: &[Entry], job: impl Fn(&Entry) -> T + Sync) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let work = || {
        let taken = std::iter::from_fn(|| entries.get(next.fetch_add(1, Ordering::Relaxed)));
        taken.map(&job).collect::<Vec<T>>()
    };
    thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("a worker panicked")).collect()
    })
}

fn main() -> ExitCode {
    match command::run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("{cause}");
            ExitCode::FAILURE
        }
    }
}

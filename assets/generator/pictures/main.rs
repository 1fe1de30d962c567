//! Makes the built-in pictures, which are committed in `assets/textures/` and embedded in the game.
//!
//! Given names as arguments, it makes only the files that begin with one of them.

mod catalogue;
mod classic;
mod effects;
mod figure;
mod fittings;
mod items;
mod mask;
mod masonry;
mod material;
mod monsters;
mod noise;
mod palette;
mod shapes;
mod skull;
mod sky;
mod solid;
mod terrain;
#[cfg(test)]
mod tests;
mod themes;
mod traps;
mod weapons;

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use catalogue::{Catalogue, Entry, Outcome};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../textures");

/// The side of a wall, a floor or a prop, in texels.
const SIZE: u32 = 256;

fn everything() -> Catalogue {
    let mut catalogue = Catalogue::default();
    catalogue.material("ashlar", classic::ashlar);
    catalogue.material("brick", classic::brick);
    catalogue.material("cobble", classic::cobble);
    catalogue.material("timber", classic::timber);
    catalogue.prop("urn", classic::urn);
    catalogue.material("jamb", fittings::jamb);
    catalogue.material("locked-door", fittings::locked_door);
    catalogue.material("exit-shut", fittings::shut_exit);
    catalogue.animated_material("exit", 6, fittings::exit);
    catalogue.animated_prop("key", 12, fittings::key);
    for add in [
        themes::forest::add,
        themes::coast::add,
        themes::ash::add,
        themes::storm::add,
        themes::shadow::add,
        terrain::add,
        monsters::add,
        weapons::add,
        items::add,
        traps::add,
        effects::add,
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

fn main() -> Outcome {
    let names: Vec<String> = std::env::args().skip(1).collect();
    let mut entries = everything().0;
    entries.retain(|entry| {
        names.is_empty() || names.iter().any(|name| entry.file_name.starts_with(name))
    });
    if entries.is_empty() {
        return Err(format!("no picture's name begins with {}", names.join(" or ")).into());
    }
    let save = |entry: &Entry| -> Outcome {
        let file = entry.encode(&entry.draw())?;
        Ok(std::fs::write(Path::new(FOLDER).join(&entry.file_name), file)?)
    };
    in_parallel(&entries, save).into_iter().collect()
}

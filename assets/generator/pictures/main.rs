//! Makes every built-in image: `cargo run --release -p cub3d-generator --bin generate-pictures [NAME]...`.
//!
//! With names, it makes only the files that begin with one of them. The outputs are committed in
//! `assets/textures/` and embedded in the binary.

mod catalogue;
mod classic;
mod effects;
mod figure;
mod fittings;
mod items;
mod masonry;
mod material;
mod monsters;
mod noise;
mod palette;
mod shapes;
mod skull;
mod sky;
mod solid;
mod themes;
mod traps;
mod weapons;

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use catalogue::{Catalogue, Outcome};

/// Texels a side.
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

fn main() -> Outcome {
    let names: Vec<String> = std::env::args().skip(1).collect();
    let mut entries = everything().0;
    entries.retain(|entry| {
        names.is_empty() || names.iter().any(|name| entry.file_name.starts_with(name))
    });

    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../textures");
    let next = AtomicUsize::new(0);
    let work = || {
        std::iter::from_fn(|| entries.get(next.fetch_add(1, Ordering::Relaxed)))
            .try_for_each(|entry| entry.save(&folder))
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..thread::available_parallelism().map_or(1, usize::from))
            .map(|_| scope.spawn(work))
            .collect();
        workers.into_iter().try_for_each(|worker| worker.join().map_err(|_| "a worker panicked")?)
    })
}

#[test]
fn the_committed_files_are_those_of_the_catalogue_and_stay_within_their_budget() {
    let files: Vec<_> = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../textures"))
        .unwrap()
        .flatten()
        .collect();
    let committed: std::collections::BTreeSet<String> =
        files.iter().map(|file| file.file_name().into_string().unwrap()).collect();
    assert_eq!(committed, everything().0.into_iter().map(|entry| entry.file_name).collect());
    assert!(files.iter().map(|file| file.metadata().unwrap().len()).sum::<u64>() < 6_500_000);
}

#[cfg(test)]
mod sheets {
    use image::{GenericImageView, RgbaImage};

    /// The pictures of a committed sheet that has one direction.
    fn pictures(name: &str) -> Vec<RgbaImage> {
        let path = format!("{}/../textures/{name}.png", env!("CARGO_MANIFEST_DIR"));
        let sheet = image::open(path).unwrap().into_rgba8();
        let side = sheet.height();
        (0..sheet.width() / side)
            .map(|at| sheet.view(at * side, 0, side, side).to_image())
            .collect()
    }

    fn drawn(picture: &RgbaImage) -> impl Iterator<Item = (u32, u32)> {
        picture.enumerate_pixels().filter(|(.., texel)| texel[3] > 0).map(|(x, y, _)| (x, y))
    }

    #[test]
    fn a_held_weapon_touches_the_lower_edge_and_no_other() {
        for name in ["sickle", "pistol", "scattergun", "staff", "skull"] {
            for picture in pictures(&format!("weapon-{name}.6x1")) {
                let last = picture.width() - 1;
                assert!(drawn(&picture).any(|(_, y)| y == last), "{name}");
                assert!(drawn(&picture).all(|(x, y)| x > 0 && x < last && y > 0), "{name}");
            }
        }
    }

    #[test]
    fn floor_traps_look_low_enough_to_jump() {
        for (name, limit) in [("trap-spikes.4x1", 0.2), ("trap-vent.4x1", 0.25)] {
            for picture in pictures(name) {
                let top = drawn(&picture).map(|(_, y)| y).min().unwrap();
                assert!(1.0 - top as f32 / picture.height() as f32 <= limit, "{name}: {top}");
            }
        }
    }
}

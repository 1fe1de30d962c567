//! Makes every built-in sound: `cargo run --release -p cub3d-generator --bin generate-sounds [NAME]...`.
//!
//! With names, it makes only the files that begin with one of them. The outputs are committed in
//! `assets/sounds/` and embedded in the binary.

mod catalogue;
mod effects;
mod filters;
mod music;
mod reverb;
mod sources;
mod voice;
mod wave;

use std::error::Error;
use std::path::Path;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../sounds");

fn main() -> Result<(), Box<dyn Error>> {
    let names: Vec<String> = std::env::args().skip(1).collect();
    let is_named =
        |entry: &str| names.is_empty() || names.iter().any(|name| entry.starts_with(name));
    let chosen: Vec<_> = catalogue::everything().filter(|entry| is_named(entry.name)).collect();
    if chosen.is_empty() {
        return Err(format!("no sound's name begins with {}", names.join(" or ")).into());
    }
    for entry in chosen {
        let file = entry.encode()?;
        std::fs::write(Path::new(FOLDER).join(entry.file_name()), &file)?;
        println!("{:>7} {}", file.len(), entry.file_name());
    }
    Ok(())
}

#[test]
fn the_committed_sounds_are_those_of_the_catalogue_and_fit_their_budget() {
    let (mut committed, mut bytes) = (Vec::new(), 0);
    for file in std::fs::read_dir(FOLDER).unwrap().flatten() {
        committed.push(file.file_name().into_string().unwrap());
        bytes += file.metadata().unwrap().len();
    }
    let mut listed: Vec<_> = catalogue::everything().map(|entry| entry.file_name()).collect();
    committed.sort();
    listed.sort();
    assert_eq!(committed, listed);
    assert!(bytes <= 1_300_000, "{bytes} bytes");
}

#[test]
fn a_sound_comes_out_the_same_every_time() {
    let entry = catalogue::everything().find(|entry| entry.name == "thornhound-pain").unwrap();
    assert_eq!(entry.encode().unwrap(), entry.encode().unwrap());
}

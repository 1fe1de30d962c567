//! Makes the built-in sounds, which are committed in `assets/sounds/` and embedded in the game.
//!
//! Given names as arguments, it makes only the files that begin with one of them.

mod catalogue;
mod effects;
mod filters;
mod music;
mod reverb;
mod sources;
#[cfg(test)]
mod tests;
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

//! Makes Cargo embed the assets again when they change.

fn main() {
    let assets = ["assets/textures", "assets/sounds", "assets/tables", "assets/wilds"];
    for folder in assets.into_iter().chain(["maps/campaign", "maps/wilds"]) {
        println!("cargo::rerun-if-changed={folder}");
    }
}

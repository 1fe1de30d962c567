//! Makes Cargo embed the assets again when they change.

fn main() {
    for folder in ["assets/textures", "assets/sounds", "assets/tables", "assets/wilds"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}

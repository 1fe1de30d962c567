//! Makes Cargo embed the textures again when they change.

fn main() {
    println!("cargo::rerun-if-changed=assets/textures");
}

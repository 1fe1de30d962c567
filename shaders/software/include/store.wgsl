// Storing eight neighbouring pixels. `wide_store.wgsl` can take this file's place.

@group(0) @binding(10) var<storage, read_write> pixels: array<vec4<u32>>;

// Stores eight pixels. `index` counts in groups of eight.
fn store_eight(index: u32, left: vec4<u32>, right: vec4<u32>) {
    pixels[2u * index] = left;
    pixels[2u * index + 1u] = right;
}

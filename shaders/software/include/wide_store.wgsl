// `store.wgsl` for a software adapter with 64-bit integers. It pays for each component that it
// stores, whatever the width, so two pixels go in each.

@group(0) @binding(10) var<storage, read_write> pixels: array<vec4<u64>>;

fn store_eight(index: u32, left: vec4<u32>, right: vec4<u32>) {
    let even: vec4<u64> = vec4<u64>(vec4(left.xz, right.xz));
    let odd: vec4<u64> = vec4<u64>(vec4(left.yw, right.yw));
    // The `min` is there for the same reason as in `pixel_index`.
    pixels[min(index, 0x7ffffffu)] = even | (odd << vec4(32u));
}

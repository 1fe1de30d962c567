// The software renderer's data texture of texels and its target, for passes that otherwise use the
// GPU renderer's includes. `../../include/shared.wgsl` describes both.

@group(0) @binding(40) var texels: texture_storage_2d<r32uint, read>;
@group(0) @binding(41) var<storage, read_write> pixels: array<u32>;

const TABLE_WIDTH: u32 = 4096u;
const PANEL_COLUMNS: u32 = 64u;
const COLUMN_SKEW: u32 = 16u;
// This bit is set in the alpha byte of a texel that does not glow.
const TAKES_LIGHT: u32 = 0x01000000u;
// Adding this to a small number rounds it, and leaves it in the float's lowest bits.
const ROUNDER: f32 = 8388608.0;

fn texel_at(index: u32) -> u32 {
    let row: u32 = index >> countTrailingZeros(TABLE_WIDTH);
    return textureLoad(texels, vec2(index & (TABLE_WIDTH - 1u), row)).x;
}

// The number of words from one of a picture's columns to the next.
fn column_words(picture: Picture) -> u32 {
    return u32(i32(picture.size.y)) | COLUMN_SKEW;
}

// The index of a picture's first texel. `terrain.rs` says how its page and origin stand for that.
fn first_texel(picture: Picture) -> u32 {
    let words: u32 = 1u + u32(i32(picture.size.x)) * (1u + column_words(picture));
    return picture.page + u32(i32(picture.origin.y)) * words;
}

// Rounds down a number from 0 to 2²², without the range check that a conversion makes.
fn whole(value: f32) -> u32 {
    return bitcast<u32>(floor(value) + ROUNDER) & 0x3fffffu;
}

// The index of a column's top pixel in the target.
fn column_start(x: u32) -> u32 {
    return x / PANEL_COLUMNS * PANEL_COLUMNS * frame.size.y + x % PANEL_COLUMNS;
}

// Red, green and blue of a texel, from 0 to 255.
fn channels(texel: u32) -> vec3<f32> {
    return vec3<f32>(vec3<i32>((vec3(texel) >> vec3(16u, 8u, 0u)) & vec3(255u)));
}

// Stores a colour from 0 to 255. The `min` and the `max` change nothing, but without them the
// driver would do the sums one lane at a time, as it stores.
fn put_pixel(index: u32, colour: vec3<f32>) {
    let limited: vec3<i32> = min(bitcast<vec3<i32>>(colour), vec3(bitcast<i32>(255.0f)));
    let bytes: vec3<u32> = bitcast<vec3<u32>>(bitcast<vec3<f32>>(limited) + ROUNDER);
    let packed: u32 = bytes.b | (bytes.g << 8u) | (bytes.r << 16u) | 0xff000000u;
    pixels[min(index, 0x3fffffffu)] = max(packed, 0xff000000u);
}

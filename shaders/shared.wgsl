// The structs that passes exchange, and the projection that they must agree on.
// Every pass is compiled with this file in front of it.
//
// World units are tiles: x grows east, y south, and walls are 1 high. Picture units are pixels,
// from the top left. A colour is the bytes blue, green, red and alpha, from lowest to highest,
// exactly as they are shown: nothing here converts to or from sRGB.

// Invocations a workgroup. The renderer chooses it by adapter.
override WORKGROUP_SIZE: u32 = 64u;

// Sprites are binned by this many picture columns: one vector of a software adapter.
const BIN_COLUMNS: u32 = 8u;

// Sprites are drawn this many rows at a time: a bit of a word for each.
const CHUNK_ROWS: u32 = 32u;

// The target is stored as panels of this many columns, one after another, each row by row.
// A software adapter then writes memory strictly in order, which is up to twice as fast.
const PANEL_COLUMNS: u32 = 64u;

// Stands in for a depth of zero, which a camera that touches a wall has.
const NEAREST_DEPTH: f32 = 1e-6;

struct Frame {
    // The camera's cell and its place within it, apart, so that far cells lose no precision.
    camera_cell: vec2<i32>,
    camera_offset: vec2<f32>,
    forward: vec2<f32>,   // unit length
    centre: vec2<f32>,    // pixels: the middle column, and the horizon
    size: vec2<u32>,      // pixels
    map_size: vec2<u32>,  // cells
    focal_length: f32,    // pixels
    eye_height: f32,      // tiles
    panel_count: u32,
    floor_colour: u32,
    ceiling_colour: u32,
    sprite_count: u32,
    bin_count: u32,
    slice_count: u32,     // depth slices a bin
    entry_capacity: u32,
    sprite_rows: u32,     // rows that one invocation of the sprite pass draws
    round_entries: u32,   // entries of a bin that one run of the sprite pass draws
    round: u32,           // which run this is; 0 draws the nearest entries
}

// A picture in the texel buffer. It is stored by columns, which is how walls read it. After the
// texels comes a word for each column, with the range of its rows that has any opaque texel.
struct Texture {
    first_texel: u32,
    width: u32,
    height: u32,
}

// What one column's ray hit.
struct Column {
    depth: f32,        // tiles along the view direction
    first_texel: u32,  // of the texture's column
    texel_count: f32,
    rows: u32,         // a packed range
}

struct Sprite {
    position: vec2<f32>,  // tiles
    texture: u32,
    padding: u32,
}

// The sprites that may show in BIN_COLUMNS columns.
struct Bin {
    first_entry: u32,
    entry_count: u32,
    farthest_wall: f32,  // tiles
}

// A sprite in a bin, relative to the camera.
struct Entry {
    depth: f32,    // tiles ahead
    lateral: f32,  // tiles to the right
    sprite: u32,
}

// A counter for each depth slice of each bin. It holds first the slice's size, then where its next
// entry goes, and so at last where it ends.
struct Slices {
    entries_allotted: atomic<u32>,
    counters: array<atomic<u32>>,
}

// A range is its first index and the one past its last. Packed, they are a word's two halves.
fn pack_range(range: vec2<u32>) -> u32 {
    return range.x | (range.y << 16u);
}

fn unpack_range(packed: u32) -> vec2<u32> {
    return vec2(packed & 0xffffu, packed >> 16u);
}

// The index in the target of a column's top pixel. Each row down adds PANEL_COLUMNS.
fn column_start(frame: Frame, x: u32) -> u32 {
    return x / PANEL_COLUMNS * PANEL_COLUMNS * frame.size.y + x % PANEL_COLUMNS;
}

fn right_of(forward: vec2<f32>) -> vec2<f32> {
    return vec2(-forward.y, forward.x);
}

// Tiles to the right for each tile ahead, along the ray through a column's centre.
// Spacing rays evenly on the screen, and not by angle, is what keeps walls straight.
fn ray_slope(frame: Frame, column: u32) -> f32 {
    return (f32(column) + 0.5 - frame.centre.x) / frame.focal_length;
}

// The first pixel whose centre is in `span`, and the one past the last, within 0 to `limit`.
fn pixels_within(span: vec2<f32>, limit: u32) -> vec2<u32> {
    return vec2<u32>(clamp(ceil(span - 0.5), vec2(0.0), vec2(f32(limit))));
}

// The rows covered by something that reaches from ceiling to floor at this depth.
fn rows_at_depth(frame: Frame, depth: f32) -> vec2<u32> {
    let below_eye: vec2<f32> = vec2(frame.eye_height - 1.0, frame.eye_height);
    return pixels_within(frame.centre.y + below_eye * (frame.focal_length / depth), frame.size.y);
}

// The texture's column at `u`, which runs from 0 to 1.
fn texture_column(texture: Texture, u: f32) -> u32 {
    let width: f32 = f32(texture.width);
    return u32(clamp(u * width, 0.0, width - 1.0));
}

// The index in `Slices.counters` for a depth. Slices divide the way to the bin's farthest wall.
fn slice_index(frame: Frame, bin: u32, farthest_wall: f32, depth: f32) -> u32 {
    let slice: u32 = u32(depth / farthest_wall * f32(frame.slice_count));
    return bin * frame.slice_count + min(slice, frame.slice_count - 1u);
}

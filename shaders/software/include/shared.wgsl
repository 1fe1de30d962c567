// The structs that passes exchange, and the projection that they must agree on.
// Every pass is compiled with this file in front of it, and then those on its `Includes:` line.
// The renderer binds a variable by its name, whatever its number.
//
// World units are tiles: x grows east, y south, and walls are 1 high. Picture units are pixels,
// from the top left. A colour is the bytes blue, green, red and alpha, from lowest to highest,
// exactly as they are shown: nothing here converts to or from sRGB.

// Many short loops test their condition again at the bottom. A software adapter runs a loop's whole
// body for as long as any lane reaches its end, so a test at the top alone costs an extra round. A
// test at the bottom alone makes Mesa 22's GL driver give wrong values after the loop.

// The number of invocations in a workgroup. The renderer chooses it by adapter.
override WORKGROUP_SIZE: u32 = 64u;

// What the scene uses. Code for the rest is compiled out, and soonest behind an `if` that tests
// only these, without `&&` or `||`: the renderer removes that before the driver sees it.
override IS_SMOOTH: bool = false;
override IS_LIT: bool = false;
override HAS_FOG: bool = false;
override HAS_PARTS: bool = false;    // doors, windows or moving walls
override HAS_WINDOWS: bool = false;
override HAS_FLOOR: bool = false;    // whether the floor is textured
override HAS_CEILING: bool = false;  // whether the ceiling is textured
override HAS_SKY: bool = false;
override SHADES_SPRITES: bool = false;  // whether sprites take light, fog or a tint
override HAS_TEXTURED_PLANE: bool = HAS_FLOOR | HAS_CEILING | HAS_SKY;
override IS_SHADED: bool = IS_LIT | HAS_FOG;

// What a loop reads is in a data texture, which the names here call a table. It is a storage
// texture, which a software adapter reads many times faster than a buffer. A list lies in rows of
// this many texels.
const TABLE_WIDTH: u32 = 4096u;

// Sprites are binned by this many picture columns: one vector of a software adapter.
const BIN_COLUMNS: u32 = 8u;

// Sprites are drawn this many rows at a time: a bit of a word for each.
const CHUNK_ROWS: u32 = 32u;

// The target is stored as panels of this many columns, one after another, each row by row.
// A software adapter then writes memory strictly in order, which is up to twice as fast.
const PANEL_COLUMNS: u32 = 64u;

// The overlay is drawn in patches of this many columns, dispatched in rows of so many patches.
const PATCH_COLUMNS: u32 = 8u;
const PATCHES_A_ROW: u32 = 256u;

// The column buffer is several rows of `Column`: the wall behind each column's centre, any other
// wall that shares its pixels, and the windows before it, nearest first.
const EDGE_ROW: u32 = 1u;
const FIRST_WINDOW_ROW: u32 = 2u;
const MAX_WINDOWS: u32 = 16u;

// Light is sampled at this many heights up each column's wall. Before the walls it is sampled along
// every so many columns, at a ladder of depths from far to near.
const WALL_SAMPLES: u32 = 18u;
const LIGHT_COLUMNS: u32 = 8u;
const DEPTH_SAMPLES: u32 = 183u;

// This bit is set in the spacing of a picture's columns; `column_texel` says why.
const COLUMN_SKEW: u32 = 16u;

// The map is summed up in squares of this many cells a side; see `tiles.wgsl`.
const BLOCK_CELLS: u32 = 4u;

// The rows of the data texture `bins`, which has a column for each bin.
const FIRST_ENTRY_ROW: u32 = 0u;
const ENTRY_COUNT_ROW: u32 = 1u;
const FARTHEST_WALL_ROW: u32 = 2u;
const FIRST_SLICE_ROW: u32 = 3u;

// `Column.face`: the direction in which a face is seen, and so its index in a material.
const NORTH: u32 = 0u;
const EAST: u32 = 1u;
const SOUTH: u32 = 2u;
const WEST: u32 = 3u;

// The values of `Material.kind`.
const BLOCK: u32 = 0u;
const PART: u32 = 1u;
const WINDOW: u32 = 2u;
const ABSENT: u32 = 3u;

const NO_TEXTURE: u32 = 0xffffffffu;
const ANIMATED: u32 = 0xffffffffu;
const UNTINTED: u32 = 0x808080u;
const TAU: f32 = 6.2831853;

// Stands in for a depth of zero, which a camera that touches a wall has.
const NEAREST_DEPTH: f32 = 1e-6;

struct Frame {
    ambient: vec3<f32>,   // blue, green, red; 1 changes nothing
    round: u32,           // which run of the sprite pass this is; 0 draws the nearest entries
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
    floor: u32,           // a colour, or a texture if the scene has one there
    ceiling: u32,         // a colour, or a texture if the scene has one there or a sky
    fog_colour: u32,
    fog_distance: f32,    // tiles
    animation_frame: u32,
    light_count: u32,
    nearest_lit: f32,     // tiles: no floor or ceiling nearer than this is in view
    sprite_count: u32,
    bin_count: u32,
    slice_count: u32,     // the number of depth slices in each bin
    entry_capacity: u32,
    sprite_rows: u32,     // rows that one invocation of the sprite pass draws
    round_entries: u32,   // entries of a bin that one run of the sprite pass draws
}

// The target at its full size, where the world may have been drawn smaller. All in pixels.
struct Canvas {
    picture: vec2<u32>,
    size: vec2<u32>,            // the size of the slab
    source_picture: vec2<u32>,  // the size that the world was drawn at
    top: u32,                   // the slab's first row in the picture
    source_top: u32,
    source_rows: u32,
    patch_count: u32,
    round_quads: u32,           // quads of a patch that one run of the overlay pass draws
    round: u32,
    fade: f32,                  // 0 is clear and 1 is black
}

// A rectangle of the overlay, in pixels of the slab.
struct Quad {
    place_and_size: vec4<f32>,
    upper_rows: vec4<u32>,  // a bitmap's rows, two to a word; or first a picture's packed sides
    lower_rows: vec4<u32>,
    columns: u32,           // a packed range
    rows: u32,              // a packed range
    colour: u32,
    picture: u32,           // its first texel, or NO_TEXTURE for a bitmap
}

// PATCH_COLUMNS columns of a few rows, and the quads that touch them.
struct Patch {
    left: u32,
    rows: u32,  // a packed range
    first_listed: u32,
    listed_count: u32,
}

// A sprite sheet, with a picture for each frame and direction. The data texture `texels` begins
// with these.
struct Texture {
    first_texel: u32,
    width: u32,
    height: u32,
    frames: u32,
    directions: u32,
    picture_words: u32,
}

// A picture is stored by columns, which is how walls read it. Any smaller copies follow as further
// columns (see `level_column`). Before it come the ranges that have any opaque texel: of its
// columns, and of each column's rows. In a texel's alpha byte the upper half is how much of it is
// covered, and the lower half is 15 less how much it glows. Its colour is multiplied by the
// coverage.
struct Picture {
    first_texel: u32,
    width: u32,
    height: u32,
}

struct Material {
    textures: vec4<u32>,  // as seen looking north, east, south and west
    bounds: vec4<f32>,    // lowest and highest corner within the cell
    shift: vec2<f32>,     // tiles that the texture has moved
    jamb: u32,            // the texture for walls that face into the cell, or NO_TEXTURE
    kind: u32,
}

// What a ray hit.
struct Column {
    depth: f32,        // tiles along the view direction
    first_texel: u32,  // the index of its picture's first texel
    sides: u32,        // its picture's width and height, packed like a range
    rows: u32,         // a packed range
    u: f32,            // from the face's left edge as it is seen, 0 to 1
    u_a_pixel: f32,
    face: u32,
    edge_share: f32,   // how much of the column's width shows the wall in EDGE_ROW
    window_count: u32,
    slope: f32,        // the ray's slope; see `ray_slope`
}

struct Sprite {
    position: vec2<f32>,  // tiles
    size: f32,            // tiles
    top: f32,             // tiles above the floor
    texture: u32,
    frame: u32,           // a frame's number, or ANIMATED
    yaw: f32,             // turns clockwise from north
    tint: u32,            // a colour, in which 128 changes nothing
}

struct Light {
    position: vec3<f32>,  // tiles east, south and up
    radius: f32,          // tiles
    colour: vec3<f32>,    // blue, green, red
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

// The texel of a data texture that holds a list's item. This avoids `%` and `/`, each of which
// would be a call to inline, with a test for zero.
fn in_table(index: u32) -> vec2<u32> {
    return vec2(index & (TABLE_WIDTH - 1u), index >> countTrailingZeros(TABLE_WIDTH));
}

// The index of a column's top pixel in a target of so many rows. Each row down adds PANEL_COLUMNS.
fn column_start(rows: u32, x: u32) -> u32 {
    return x / PANEL_COLUMNS * PANEL_COLUMNS * rows + x % PANEL_COLUMNS;
}

// The index of the pixel `y` rows below `start`. The `min` changes nothing, but without it a
// software adapter would do the sum one lane at a time, as it stores.
fn pixel_index(start: u32, y: u32) -> u32 {
    return min(start + y * PANEL_COLUMNS, 0x3fffffffu);
}

// A place in a list of `count` numbers, which go up from `first` in equal steps.
struct Deal {
    place: u32,
    count: u32,
    first: u32,
    step: u32,
}

// The half that has the place, once every other number has been moved to the back.
fn deal(list: Deal) -> Deal {
    let front: u32 = (list.count + 1u) >> 1u;
    let is_back: u32 = u32(list.place >= front);
    return Deal(
        list.place - is_back * front,
        (list.count + 1u - is_back) >> 1u,
        list.first + is_back * list.step,
        2u * list.step,
    );
}

// Reorders `count` runs of `length` indices, so that each half, quarter and so on down to a
// sixteenth is spread evenly. A software adapter gives each thread one stretch of a dispatch, which
// would leave the thread with the busy side of the picture to finish alone.
fn shuffled(index: u32, length: u32, count: u32) -> u32 {
    let run: u32 = index / length;
    let part: Deal = deal(deal(deal(deal(Deal(run, count, 0u, 1u)))));
    let moved: u32 = part.first + part.place * part.step;
    return select(index, index + (moved - run) * length, run < count);
}

// The first of the `width` columns that an invocation takes.
fn own_column(frame: Frame, invocation: u32, width: u32) -> u32 {
    return shuffled(invocation * width, PANEL_COLUMNS, frame.panel_count);
}

// The strip of rows that an invocation of one column takes. It changes from one panel to the next,
// or one thread would get all of the top of the picture.
fn own_strip(invocation: vec3<u32>, workgroups: vec3<u32>) -> u32 {
    return (invocation.y + invocation.x / PANEL_COLUMNS) % workgroups.y;
}

fn right_of(forward: vec2<f32>) -> vec2<f32> {
    return vec2(-forward.y, forward.x);
}

fn column_index(frame: Frame, row: u32, x: u32) -> u32 {
    return row * frame.panel_count * PANEL_COLUMNS + x;
}

// Tiles to the right for each tile ahead, along the ray through a column's centre.
// Spacing rays evenly on the screen, and not by angle, is what keeps walls straight.
fn ray_slope(frame: Frame, column: u32) -> f32 {
    return (f32(i32(column)) + 0.5 - frame.centre.x) / frame.focal_length;
}

// The ray with a slope. It is one tile long in the view direction, so distances along it are view
// depths.
fn ray_at(frame: Frame, slope: f32) -> vec2<f32> {
    return frame.forward + right_of(frame.forward) * slope;
}

// The first pixel whose centre is in `span`, and the one past the last, within 0 to `limit`.
fn pixels_within(span: vec2<f32>, limit: u32) -> vec2<u32> {
    return vec2<u32>(clamp(vec2<i32>(ceil(span - 0.5)), vec2(0), vec2(i32(limit))));
}

// The rows covered by something that reaches from ceiling to floor at this depth.
fn rows_at_depth(frame: Frame, depth: f32) -> vec2<u32> {
    let below_eye: vec2<f32> = vec2(frame.eye_height - 1.0, frame.eye_height);
    return pixels_within(frame.centre.y + below_eye * (frame.focal_length / depth), frame.size.y);
}

fn unpack_picture(first_texel: u32, sides: u32) -> Picture {
    return Picture(first_texel, sides & 0xffffu, sides >> 16u);
}

// The picture's column at `u`, which runs from 0 to 1.
fn picture_column(picture: Picture, u: f32) -> u32 {
    return u32(clamp(i32(u * f32(i32(picture.width))), 0, i32(picture.width) - 1));
}

// Which depth sample lies at a depth, with a fraction. They crowd towards the camera.
fn sample_at_depth(depth: f32) -> f32 {
    return 256.0 * inverseSqrt(depth + 2.0);
}

fn depth_at_sample(sample: u32) -> f32 {
    return 65536.0 / max(f32(sample * sample), 1e-3) - 2.0;
}

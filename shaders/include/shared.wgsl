// The frame's uniforms, the records that one pass leaves for another, and the camera's projection.
// `docs/frame.md` follows one frame through the passes, with pictures.
//
// Every pass is compiled with this file in front of it, and then those on its `Includes:` line.
// The renderer binds a variable by its name, whatever its number.
//
// A *cell* is a square of the map, and the unit of length. x grows east, y south and z up. Places
// are measured from the corner of the camera's cell, so the far end of a large map loses no
// precision. A *tile* is a square of the picture, whose pixels count from the top left. Colours are
// the picture's own bytes over 255: nothing here converts to or from sRGB.

override WORKGROUP_SIZE: u32 = 64u;
// The rows of its column that one invocation draws.
override STRIP_ROWS: u32 = 8u;
// A workgroup that draws is as wide as a tile and this many strips tall, and lies within one tile.
// All its invocations so go through the same lists in step, and a GPU reads each entry only once.
override STRIPS_PER_WORKGROUP: u32 = WORKGROUP_SIZE / TILE_SIZE;
// Whether the room has lights. If not, textures show as they are and no code for light is compiled.
override IS_LIT: bool = false;
override HAS_WINDOWS: bool = false;
override HAS_LIQUID: bool = false;
// Whether some light has no shadow map, because a room has more than there are pages for.
override TRACES_SHADOWS: bool = false;
// Whether light can be brighter than white. It is so in a lit room above low quality, and the three
// overrides below are set only then. `docs/light.md` has the passes that it adds.
override IS_HDR: bool = false;
override IS_HIGH: bool = false;
override HAS_SUN: bool = false;
override HAS_MIST: bool = false;

const TILE_SIZE: u32 = 32u;
// The sprites or lights that a tile can list. A tile that has more takes its whole bin of sprites,
// or every light in view.
const LIST_LENGTH: u32 = 64u;
const LISTED_ACROSS: u32 = 16u;
const MAX_SPANS: u32 = 768u;
const MAX_WINDOWS: u32 = 16u;
const MAX_LIGHTS: u32 = 1024u;

// A height or a depth beyond everything.
const FAR: f32 = 1e9;
const TAU: f32 = 6.2831853;
// All that moves by itself repeats in this many seconds, so time can wrap and keep its precision.
const RIPPLE_PERIOD: f32 = 120.0;

struct Frame {
    eye: vec3<f32>,
    focal_length: f32,       // pixels
    ambient: vec3<f32>,      // 1 shows textures as they are
    exposure: f32,           // 1, or less in a fade to black
    fog_colour: vec3<f32>,
    fog_density: f32,        // the share of a colour that each cell of depth takes
    lit_low: vec3<f32>,      // the lowest corner of the box that shadow maps cover
    softness: f32,           // 1 for the smooth filter, and 0 for exact texels
    lit_high: vec3<f32>,
    highest: f32,            // the height of the tallest thing in the map
    forward: vec2<f32>,      // unit length
    centre: vec2<f32>,       // pixels: the middle column, and the horizon
    size: vec2<u32>,         // pixels
    tile_count: vec2<u32>,
    camera_cell: vec2<i32>,
    map_size: vec2<u32>,     // cells
    atlas_texel: vec2<f32>,  // one over the atlas's size
    shadow_texel: vec2<f32>, // one over the size of the shadow maps' texture
    pixel: f32,              // the size of a pixel at a depth of one cell
    sky: u32,                // the paint for the sky
    void_paint: u32,         // the paint for what is beyond the map, below the horizon
    animation_frame: u32,
    light_count: u32,
    sprite_count: u32,
    bin_capacity: u32,
    seconds: f32,            // the time that ripples show
}

// The uniforms that only IS_HDR needs.
struct Atmosphere {
    to_sun: vec3<f32>,
    mist_top: f32,
    sun_colour: vec3<f32>,
    mist_density: f32,
    mist_colour: vec3<f32>,
    wetness: f32,            // 1 in rain, and else 0
    sun_slant: vec2<f32>,    // how far a beam goes towards the sun for each cell that it rises
    sun_centre: vec2<f32>,   // the foot of the beam in the middle of the sun's maps
    sun_heights: vec2<f32>,  // beams are traced between these
    caster_count: u32,
    mark_count: u32,
    first_particle: u32,     // an index into `sprites`
    particle_texture: u32,
}

// A paint says what a surface looks like. Its low bits are a texture's index, unless a flag is set.
const PAINT_VALUE: u32 = 0xffffffu;
const PLAIN_COLOUR: u32 = 1u << 24u;
const BACKDROP: u32 = 1u << 25u;  // the sky, or the void beyond the map: neither lit nor fogged
const LIQUID: u32 = 1u << 26u;
const DOOR: u32 = 1u << 27u;

// What kind of thing a pixel shows. A sprite brings its own label, in the last byte of its tint.
const SKY_LABEL: u32 = 0u;
const CEILING_LABEL: u32 = 1u;
const FLOOR_LABEL: u32 = 2u;
const WALL_LABEL: u32 = 3u;
const DOOR_LABEL: u32 = 4u;
const ITEM_LABEL: u32 = 6u;  // only a monster's is higher
const LABEL_SHIFT: u32 = 24u;

// The way that one looks to see a surface.
const NORTH: u32 = 0u;
const EAST: u32 = 1u;
const SOUTH: u32 = 2u;
const WEST: u32 = 3u;
const DOWN: u32 = 4u;
const UP: u32 = 5u;

// A run of one column's rows that shows one surface. It begins where the span above it ends.
struct Span {
    bottom: f32,    // rows from the top of the picture; a fraction shares a pixel with the next
    depth: f32,     // the depth of an upright face, or of the far end of a floor or ceiling
    place: f32,     // 0 to 1 across an upright face, or the height of a floor or ceiling
    heights: u32,   // the foot and the top of an upright face, from `pack_heights`; for a liquid,
                    // the slots of the spans that it reflects
    look: u32,      // the paint, the side and FITTING
}

const SIDE_SHIFT: u32 = 28u;
// With this flag the texture hangs from the face's top, as a door's or a lift's does, and not from
// whole heights.
const FITTING: u32 = 1u << 31u;

// Where a column's ray left its spans, and how many windows it passed.
struct Column {
    first_span: u32,
    window_count: u32,
}

// In the first word of a texel of `bounds`, this says that the column shows liquid there.
const SHOWS_LIQUID: u32 = 1u << 15u;

// Where one frame of a texture lies in the atlas, in texels.
struct Picture {
    origin: vec2<f32>,
    size: vec2<f32>,  // the width is negative for a mirror image, whose origin is on the right
    bounds: u32,      // the corners of the part that is stored: four bytes, in 255ths of its sides
    page: u32,        // above it are the width of its border, and PAINTING
}

const BORDER_SHIFT: u32 = 16u;
// A picture with this flag is magnified smoothly.
const PAINTING: u32 = 1u << 31u;

// A texture as it is at this moment, seen from the front.
struct Texture {
    picture: Picture,
    average: u32,  // its average colour, packed
}

// A sprite as the camera sees it.
struct Billboard {
    covered: vec4<u32>,  // the first column and row that it can show in, and those past the last
    picture: Picture,
    corner: vec2<f32>,   // pixels: the top left of its whole picture
    side: f32,           // pixels
    depth: f32,
    tint: u32,           // a colour, in which 128 changes nothing, and a label
    sun: u32,            // a byte for how much of the sun each quarter sees, from the top
}

// The sprites and the lights that can touch one tile.
struct Tile {
    first_sprite: u32,  // an index into `lists`
    sprite_count: u32,
    surface_light_count: u32,
    sprite_light_count: u32,
    reflected_sprite_count: u32,  // how many of its bin's sprites a liquid in it has to try
}

struct Light {
    position: vec3<f32>,
    radius: f32,
    colour: vec3<f32>,
    // Its shadow map has a page for each cell and layer in reach. This is the page that the
    // camera's cell would have in layer 0, and the pages from one row and one layer to the next.
    page_at_origin: i32,
    page_strides: vec2<i32>,  // zero if it has no shadow map, and negative if it casts no shadows
}

// The buffer `lists` begins with the sprites of each bin, which is a column of tiles. Then each
// tile has three lists of its own. Last come the tiles that have any sprite or window, each as a
// column, and a row in the upper half.
const SPRITES: u32 = 0u;
const SURFACE_LIGHTS: u32 = 1u;
const SPRITE_LIGHTS: u32 = 2u;

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(42) var<uniform> atmosphere: Atmosphere;
@group(0) @binding(32) var<storage, read> textures: array<Texture>;

fn tile_of_workgroup(workgroup: vec3<u32>) -> vec2<u32> {
    return vec2(workgroup.x, workgroup.y * STRIPS_PER_WORKGROUP * STRIP_ROWS / TILE_SIZE);
}

fn tile_index(tile: vec2<u32>) -> u32 {
    return tile.y * frame.tile_count.x + tile.x;
}

fn bin_start(bin: u32) -> u32 {
    return bin * frame.bin_capacity;
}

fn list_start(tile: u32, list: u32) -> u32 {
    return bin_start(frame.tile_count.x) + (3u * tile + list) * LIST_LENGTH;
}

fn sprite_tiles_start() -> u32 {
    return list_start(frame.tile_count.x * frame.tile_count.y, 0u);
}

// Where a column's slot is in `spans`. Neighbouring columns keep their spans side by side, since
// neighbouring invocations read them. Windows come after the last span, nearest first.
fn span_index(x: u32, slot: u32) -> u32 {
    return slot * frame.size.x + x;
}

fn side_of(span: Span) -> u32 {
    return (span.look >> SIDE_SHIFT) & 7u;
}

fn is_upright(span: Span) -> bool {
    return side_of(span) < DOWN;
}

fn is_backdrop(span: Span) -> bool {
    return (span.look & BACKDROP) != 0u;
}

fn is_liquid(span: Span) -> bool {
    return (span.look & LIQUID) != 0u;
}

// The first of the slots that hold what a liquid reflects, and the one past the last.
fn reflected_slots(liquid: Span) -> vec2<u32> {
    return vec2(liquid.heights & 0xffffu, liquid.heights >> 16u);
}

// The foot and the top of a face in one word, both counted from -16. The foot only bounds the
// texture, so sixteenths will do. A lift's texture hangs from the top, which gets the other bits.
const FOOT_BITS: u32 = 10u;
const HEIGHT_STEPS: vec2<f32> = vec2(16.0, 65536.0);
const MOST_STEPS: vec2<u32> = vec2((1u << FOOT_BITS) - 1u, 0xffffffffu >> FOOT_BITS);

fn pack_heights(heights: vec2<f32>) -> u32 {
    let counted: vec2<f32> = (heights + 16.0) * HEIGHT_STEPS;
    let steps: vec2<u32> = vec2<u32>(vec2<i32>(clamp(counted, vec2(0.0), vec2<f32>(MOST_STEPS))));
    return steps.x | (steps.y << FOOT_BITS);
}

fn heights_of(span: Span) -> vec2<f32> {
    let steps: vec2<u32> = vec2(span.heights & MOST_STEPS.x, span.heights >> FOOT_BITS);
    let heights: vec2<f32> = vec2<f32>(vec2<i32>(steps)) / HEIGHT_STEPS - 16.0;
    // The wall round a hole in a roof goes up for ever.
    return vec2(heights.x, select(heights.y, 6e4, steps.y == MOST_STEPS.y));
}

fn right_of(forward: vec2<f32>) -> vec2<f32> {
    return vec2(-forward.y, forward.x);
}

// The ray through a place along a row of the picture, seen from above. It is one cell long in the
// view direction, so distances along it are view depths. Spacing rays evenly on the picture, and
// not by angle, is what keeps walls straight.
fn ray_through(x: f32) -> vec2<f32> {
    return frame.forward + right_of(frame.forward) * ((x - frame.centre.x) / frame.focal_length);
}

// The row at which a height shows, where a cell is `scale` pixels tall. Looking up or down only
// moves the horizon, so walls stay upright and a column of the picture stays one ray.
fn row_at(height: f32, scale: f32) -> f32 {
    return fma(frame.eye.z - height, scale, frame.centre.y);
}

// The first pixel whose centre is at or past a place in the picture.
fn first_pixel(place: vec2<f32>) -> vec2<u32> {
    return vec2<u32>(clamp(ceil(place - 0.5), vec2(0.0), vec2<f32>(frame.size)));
}

// The first row of pixels whose centre is at or past each of two rows.
fn first_rows(rows: vec2<f32>) -> vec2<u32> {
    return vec2<u32>(vec2<i32>(clamp(ceil(rows - 0.5), vec2(0.0), vec2(f32(frame.size.y)))));
}

// The picture holds a colour as one word, since only such a texture can be both read and written.
fn pack_colour(colour: vec4<f32>) -> u32 {
    let bytes: vec4<u32> = vec4<u32>(min(vec4<i32>(colour * 255.0 + 0.5), vec4(255)));
    return bytes.r | (bytes.g << 8u) | (bytes.b << 16u) | (bytes.a << 24u);
}

fn unpack_colour(packed: u32) -> vec4<f32> {
    let bytes: vec4<u32> = (vec4(packed) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u);
    return vec4<f32>(vec4<i32>(bytes)) * (1.0 / 255.0);
}

// The map: a word for each cell, which names the cell's sector and its material.

// The heights of a cell, from the bottom up. Solid ground reaches to `floor`. Any material stands
// from there to `top`. A slab hangs from `ceiling` to `roof`: indoors its roof is FAR, and under
// the open sky both are.
struct Sector {
    floor_sides: vec4<u32>,    // the paint of a step up, for each side
    ceiling_sides: vec4<u32>,
    floor: f32,
    top: f32,
    ceiling: f32,
    roof: f32,
    floor_paint: u32,
    ceiling_paint: u32,
    fitting: u32,              // FITTING for a door, a window or a gate, and else 0
    lowest_floor: f32,         // `floor`, or the lowest that a lift goes
}

// What stands in a cell: a wall that fills it, or a box within it such as a sliding door.
struct Material {
    paints: vec4<u32>,  // a paint for each side
    bounds: vec4<f32>,  // the box's lowest and highest corner within the cell
    shift: vec2<f32>,   // how far its texture has slid with it
    jamb: u32,          // the paint for walls that face into this cell, or NO_JAMB
    kind: u32,
    has_variants: u32,  // 1 or 0
}

const NOTHING: u32 = 0u;
const WALL: u32 = 1u;
const BOX: u32 = 2u;
const WINDOW: u32 = 3u;
const NO_JAMB: u32 = 0xffffffffu;

// This bit is set throughout a square of BLOCK_SIZE cells that are all empty and alike.
const IN_OPEN_BLOCK: u32 = 1u << 31u;
const BLOCK_SIZE: i32 = 16;
const BEYOND_THE_MAP: u32 = 0x7fffffffu;

@group(0) @binding(1) var<storage, read> cells: array<u32>;
@group(0) @binding(2) var<storage, read> sectors: array<Sector>;
@group(0) @binding(3) var<storage, read> materials: array<Material>;

fn contents_of(cell: vec2<i32>) -> u32 {
    let at: vec2<u32> = vec2<u32>(frame.camera_cell + cell);
    if any(at >= frame.map_size) {
        return BEYOND_THE_MAP;
    }
    return cells[at.y * frame.map_size.x + at.x];
}

fn material_index(contents: u32) -> u32 {
    return contents & 0xffffu;
}

fn sector_index(contents: u32) -> u32 {
    return (contents & ~IN_OPEN_BLOCK) >> 16u;
}

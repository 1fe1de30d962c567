// A short strip of one column, for the passes that blend one thing over another. A set of its rows
// is a word with a bit for each, from the top.

// The colours of the workgroup's strips so far. They are kept here because not every GPU can read
// back what an invocation has just written to a texture.
var<workgroup> strip_colours: array<u32, WORKGROUP_SIZE * STRIP_ROWS>;

struct Strip {
    x: u32,
    top: u32,
    lane: u32,  // its place in the workgroup
}

// A pass that draws only the tiles on a list is dispatched as if they lay in rows of LISTED_ACROSS.
// This is a workgroup's place on that list.
fn listed_entry(workgroup: vec3<u32>) -> u32 {
    return dot(tile_of_workgroup(workgroup), vec2(1u, LISTED_ACROSS));
}

fn strip_in_tile(corner: vec2<u32>, invocation: vec2<u32>, lane: u32) -> Strip {
    let first: vec2<u32> = corner + invocation * vec2(1u, STRIP_ROWS) % TILE_SIZE;
    return Strip(first.x, first.y, lane);
}

// Those of a strip's rows that are from one row of the picture up to another.
fn rows_between(strip: Strip, rows: vec2<u32>) -> u32 {
    let within: vec2<u32> = clamp(rows, vec2(strip.top), vec2(strip.top + STRIP_ROWS)) - strip.top;
    return select(0u, (~0u << within.x) & (~0u >> (32u - within.y)), within.x < within.y);
}

// Those of a strip's rows that are in a rectangle, which may miss the strip's column.
fn rows_within(strip: Strip, rectangle: vec4<u32>) -> u32 {
    let is_crossed: bool = strip.x >= rectangle.x && strip.x < rectangle.z;
    return select(0u, rows_between(strip, rectangle.yw), is_crossed);
}

fn kept_colour(strip: Strip, row: u32) -> u32 {
    return strip_colours[row * WORKGROUP_SIZE + strip.lane];
}

fn keep_colour(strip: Strip, row: u32, colour: u32) {
    strip_colours[row * WORKGROUP_SIZE + strip.lane] = colour;
}

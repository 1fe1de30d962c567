// How much of a light can be seen from a spot, and where that is kept. It needs `grid.wgsl`.
//
// A light is a short rod, which is what softens its shadows. The rod leans, so that the edge of a
// ledge blurs as the edge of a wall does. Each of 32 bits stands for one point along it, and each
// box on the way clears the bits that it hides.

// Half of the rod's extent, across the line of sight and upwards.
const LIGHT_WIDTH: f32 = 0.2;
const LIGHT_HEIGHT: f32 = 0.24;
// How far from a surface its light is measured, so that it does not stand in its own shadow.
const CLEARANCE: f32 = 0.004;

// A page of a shadow map covers one cell, and a layer of four heights: one for each channel. Each
// quarter of the cell has its own samples, out to its very edges. So filtering never blends across
// a wall or a door, and no light leaks.
const QUARTER_SAMPLES: u32 = 4u;
const PAGE_SIZE: u32 = 2u * QUARTER_SAMPLES;
const PAGES_ACROSS: u32 = 256u;
const SAMPLE_RISE: f32 = 0.25;
// The top sample of one layer is the bottom sample of the next.
const LAYER_HEIGHT: f32 = 3.0 * SAMPLE_RISE;

// The steps that a clearance has in each cell of height: enough for a lift to shade smoothly.
const CLEARANCE_STEPS: f32 = 512.0;

// A word for each cell, so that one load tells whether it can be in the way. From the lowest bit:
// the top of its solid ground and its ceiling, in steps above -16, and whether it has a box that
// moves.
@group(0) @binding(20) var clearances: texture_storage_2d<r32uint, read>;

struct Clearance {
    ground: f32,
    ceiling: f32,
    has_box: bool,
}

fn clearance_of(map_cell: vec2<i32>) -> Clearance {
    let word: u32 = textureLoad(clearances, map_cell).x;
    let steps: vec2<u32> = vec2(word, word >> 15u) & vec2(0x7fffu);
    let heights: vec2<f32> = vec2<f32>(vec2<i32>(steps)) / CLEARANCE_STEPS - 16.0;
    return Clearance(heights.x, heights.y, (word >> 30u) != 0u);
}

fn page_corner(page: u32) -> vec2<u32> {
    return vec2(page & (PAGES_ACROSS - 1u), page >> countTrailingZeros(PAGES_ACROSS)) * PAGE_SIZE;
}

// The thin wedge from a spot to the whole rod. Its x is the axis that it runs most along.
struct Wedge {
    is_turned: bool,
    start: vec2<f32>,
    way: vec2<f32>,
    per_x: f32,          // one over `way.x`
    heights: vec4<f32>,  // the heights of four spots, one above another
    light_height: f32,
}

// The bits for the rod from one place along it to another, where its ends are -1 and 1.
fn bits_between(first: vec4<f32>, last: vec4<f32>) -> vec4<u32> {
    // Rounding outwards by a hair leaves no crack between two boxes that touch.
    let low: vec4<u32> = vec4<u32>(vec4<i32>(clamp(first * 16.0 + 16.49, vec4(0.0), vec4(32.0))));
    let high: vec4<u32> = vec4<u32>(vec4<i32>(clamp(last * 16.0 + 16.51, vec4(0.0), vec4(32.0))));
    let run: vec4<u32> = (vec4(~0u) << low) & (vec4(~0u) >> (32u - high));
    return select(vec4(0u), run, low < high);
}

// The place along the rod that is seen just at a height, a fraction of the way to the light.
fn seen_at(wedge: Wedge, height: f32, fraction: f32) -> vec4<f32> {
    let at_light: vec4<f32> = wedge.heights + (height - wedge.heights) / fraction;
    return (at_light - wedge.light_height) / LIGHT_HEIGHT;
}

// The bits that a box hides. `corners` are its lowest and highest, seen from above.
fn hidden_by(wedge: Wedge, corners: vec4<f32>, foot: f32, top: f32) -> vec4<u32> {
    let box: vec4<f32> = select(corners, corners.yxwz, wedge.is_turned) - wedge.start.xyxy;
    // From here on, 0 is at the spot and 1 at the light.
    let ends: vec2<f32> = box.xz * wedge.per_x;
    if max(ends.x, ends.y) <= 0.0 || min(ends.x, ends.y) >= 1.0 {
        return vec4(0u);
    }
    let in_order: vec2<f32> = vec2(min(ends.x, ends.y), max(ends.x, ends.y));
    let along: vec2<f32> = clamp(in_order, vec2(1e-6), vec2(1.0));
    let left: f32 = (min(box.y / along.x, box.y / along.y) - wedge.way.y) / LIGHT_WIDTH;
    let right: f32 = (max(box.w / along.x, box.w / along.y) - wedge.way.y) / LIGHT_WIDTH;

    // The line to the middle of what it hides may cross only a corner of the box.
    let sideways: f32 = wedge.way.y + LIGHT_WIDTH * (max(left, -1.0) + min(right, 1.0)) / 2.0;
    let sides: vec2<f32> = box.yw / select(sideways, 1e-9, sideways == 0.0);
    let over: vec2<f32> = clamp(sides, along.xx, along.yy);
    let lowest: vec4<f32> = min(seen_at(wedge, foot, over.x), seen_at(wedge, foot, over.y));
    let highest: vec4<f32> = max(seen_at(wedge, top, over.x), seen_at(wedge, top, over.y));
    return bits_between(max(lowest, vec4(left)), min(highest, vec4(right)));
}

fn hidden_by_cell(wedge: Wedge, cell: vec2<i32>) -> vec4<u32> {
    let contents: u32 = contents_of(cell);
    if contents == BEYOND_THE_MAP {
        return vec4(0u);
    }
    let sector: Sector = sectors[sector_index(contents)];
    let material: Material = materials[material_index(contents)];
    let corner: vec4<f32> = vec2<f32>(cell).xyxy;
    let whole: vec4<f32> = corner + vec4(0.0, 0.0, 1.0, 1.0);
    var hidden: vec4<u32> = hidden_by(wedge, whole, -FAR, sector.floor);
    hidden |= hidden_by(wedge, whole, sector.ceiling, sector.roof);
    if material.kind == WALL || material.kind == BOX {
        hidden |= hidden_by(wedge, corner + material.bounds, -FAR, sector.top);
    }
    return hidden;
}

// The first and the last row of the cells that the wedge touches in one column of the grid.
fn rows_touched(wedge: Wedge, x: i32) -> vec2<i32> {
    let along: vec2<f32> = saturate((f32(x) + vec2(0.0, 1.0) - wedge.start.x) * wedge.per_x);
    let top: vec2<f32> = along * (wedge.way.y - LIGHT_WIDTH);
    let bottom: vec2<f32> = along * (wedge.way.y + LIGHT_WIDTH);
    return vec2<i32>(floor(wedge.start.y + vec2(min(top.x, top.y), max(bottom.x, bottom.y))));
}

// A cell of the wedge, in the wedge's own axes, with the last row of its column.
struct Cursor {
    cell: vec2<i32>,
    last_row: i32,
}

// The next cell that has anything between the lowest and the highest line to the light.
fn next_obstacle(wedge: Wedge, after: Cursor, last_x: i32, camera_cell: vec2<i32>) -> Cursor {
    let lowest: f32 = min(wedge.heights.x, wedge.light_height - LIGHT_HEIGHT);
    let highest: f32 = max(wedge.heights.w, wedge.light_height + LIGHT_HEIGHT);
    var at: Cursor = after;
    var is_clear: bool = true;
    while is_clear && at.cell.x <= last_x {
        at.cell.y++;
        if at.cell.y > at.last_row {
            let rows: vec2<i32> = rows_touched(wedge, at.cell.x + 1);
            at = Cursor(vec2(at.cell.x + 1, rows.x), rows.y);
        }
        let cell: vec2<i32> = select(at.cell, at.cell.yx, wedge.is_turned);
        let here: Clearance = clearance_of(camera_cell + cell);
        is_clear = here.ground <= lowest && here.ceiling >= highest && !here.has_box;
    }
    return at;
}

// How much of a light can be seen, from 0 to 1, at four heights above a spot, lowest first.
fn trace_shadow(spot: vec2<f32>, heights: vec4<f32>, light: vec3<f32>) -> vec4<f32> {
    let is_turned: bool = abs(light.y - spot.y) > abs(light.x - spot.x);
    let start: vec2<f32> = select(spot, spot.yx, is_turned);
    let way: vec2<f32> = select(light.xy, light.yx, is_turned) - start;
    let per_x: f32 = select(-1.0, 1.0, way.x >= 0.0) / max(abs(way.x), 1e-6);
    let wedge: Wedge = Wedge(is_turned, start, way, per_x, heights, light.z);
    let ends: vec2<i32> = vec2<i32>(floor(start.x + vec2(min(way.x, 0.0), max(way.x, 0.0))));
    let camera_cell: vec2<i32> = frame.camera_cell;

    var seen: vec4<u32> = vec4(~0u);
    var at: Cursor = next_obstacle(wedge, Cursor(vec2(ends.x - 1, 0), 0), ends.y, camera_cell);
    while at.cell.x <= ends.y && any(seen != vec4(0u)) {
        seen &= ~hidden_by_cell(wedge, select(at.cell, at.cell.yx, is_turned));
        at = next_obstacle(wedge, at, ends.y, camera_cell);
    }
    return smoothstep(vec4(0.0), vec4(32.0), vec4<f32>(vec4<i32>(countOneBits(seen))));
}

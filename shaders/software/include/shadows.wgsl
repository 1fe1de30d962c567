// What stands between a spot and a light. It needs `tiles.wgsl`.

// Half the width of a light, in tiles. It is what softens shadows.
const LIGHT_SIZE: f32 = 0.2;
const NOTHING: vec4<f32> = vec4(1e9, 1e9, 1e9, 1e9);

// The lowest and highest corner of what blocks light in a cell, or NOTHING.
fn blocker(view: Frame, cell: vec2<i32>) -> vec4<f32> {
    let kinds: u32 = block_at(view, cell) >> bit_in_block(view, cell);
    var bounds: vec4<f32> = vec4(0.0, 0.0, 1.0, 1.0);
    var blocks: bool = (kinds & 1u) != 0u;
    if HAS_PARTS && (kinds & 0x10001u) == 0x10001u {
        let material: Material = materials[tile_at(view, cell) - 1u];
        bounds = material.bounds;
        blocks = material.kind <= PART;
    }
    return select(NOTHING, bounds + vec2<f32>(cell).xyxy, blocks);
}

// The thin triangle from a spot to both ends of a light. Its x is the axis that it runs most along.
struct Wedge {
    is_turned: bool,
    start: vec2<f32>,
    way: vec2<f32>,
    per_x: f32,
    last_x: i32,
}

// The first and last row of the cells that the wedge touches in one column of the grid.
fn rows_touched(wedge: Wedge, x: i32) -> vec2<i32> {
    // From 0 at the spot to 1 at the light.
    let along: vec2<f32> = saturate((f32(x) + vec2(0.0, 1.0) - wedge.start.x) * wedge.per_x);
    let top: vec2<f32> = along * (wedge.way.y - LIGHT_SIZE);
    let bottom: vec2<f32> = along * (wedge.way.y + LIGHT_SIZE);
    return vec2<i32>(floor(wedge.start.y + vec2(min(top.x, top.y), max(bottom.x, bottom.y))));
}

// The first cell after `before` that the wedge touches and that is not open, or one beyond the
// wedge. This loop is short, so a software adapter passes over open cells quickly.
fn next_obstacle(view: Frame, wedge: Wedge, before: vec3<i32>) -> vec3<i32> {
    // The third number is the column's last row.
    var cell: vec3<i32> = before;
    var is_found: bool = false;
    while !is_found {
        let next_column: vec3<i32> = vec3(cell.x + 1, rows_touched(wedge, cell.x + 1));
        cell = select(next_column, cell + vec3(0, 1, 0), cell.y < cell.z);
        let on_grid: vec2<i32> = select(cell.xy, cell.yx, wedge.is_turned);
        let is_open: bool = ((block_at(view, on_grid) >> bit_in_block(view, on_grid)) & 1u) == 0u;
        is_found = !is_open || cell.x > wedge.last_x;
        if is_found {
            break;
        }
    }
    return cell;
}

// How much of a light can be seen from a spot, from 0 to 1.
//
// The light is a line across the wedge, and `seen` is the part of it that is still in view, from -1
// to 1. Each blocker cuts an exact piece off one end, so nothing leaks.
fn visibility(view: Frame, spot: vec2<f32>, light: vec2<f32>) -> f32 {
    let is_turned: bool = abs(light.y - spot.y) > abs(light.x - spot.x);
    let start: vec2<f32> = select(spot, spot.yx, is_turned);
    let way: vec2<f32> = select(light, light.yx, is_turned) - start;
    let per_x: f32 = select(-1.0, 1.0, way.x >= 0.0) / max(abs(way.x), 1e-6);
    let ends: vec2<i32> = vec2<i32>(floor(start.x + vec2(min(way.x, 0.0), max(way.x, 0.0))));
    let wedge: Wedge = Wedge(is_turned, start, way, per_x, ends.y);

    var seen: vec2<f32> = vec2(-1.0, 1.0);
    var cell: vec3<i32> = next_obstacle(view, wedge, vec3(ends.x - 1, 0, 0));
    while cell.x <= ends.y {
        let found: vec4<f32> = blocker(view, select(cell.xy, cell.yx, is_turned));
        let box: vec4<f32> = select(found, found.yxwz, is_turned) - start.xyxy;
        let span: vec2<f32> = box.xz * per_x;
        let is_between: bool = max(span.x, span.y) > 0.0 && min(span.x, span.y) < 1.0;
        let scale: vec2<f32> = 1.0 / clamp(span, vec2(1e-6), vec2(1.0));
        let low: f32 = (min(box.y * scale.x, box.y * scale.y) - way.y) / LIGHT_SIZE;
        let high: f32 = (max(box.w * scale.x, box.w * scale.y) - way.y) / LIGHT_SIZE;
        if is_between && high > seen.x && low < seen.y {
            seen = select(vec2(high, seen.y), vec2(seen.x, low), low - seen.x > seen.y - high);
        }
        cell = next_obstacle(view, wedge, cell);
        if cell.x > ends.y || seen.x >= seen.y {
            break;
        }
    }
    return smoothstep(0.0, 2.0, seen.y - seen.x);
}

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

// How much of a light can be seen from a spot, from 0 to 1.
//
// The light is a line across the beam's main axis, and `seen` is the part of it that is still in
// view, from -1 to 1. Each blocker cuts an exact piece off one end, so nothing leaks.
fn visibility(view: Frame, spot: vec2<f32>, light: vec2<f32>) -> f32 {
    // From here on, x is the main axis.
    let is_turned: bool = abs(light.y - spot.y) > abs(light.x - spot.x);
    let start: vec2<f32> = select(spot, spot.yx, is_turned);
    let way: vec2<f32> = select(light, light.yx, is_turned) - start;
    let per_x: f32 = select(-1.0, 1.0, way.x >= 0.0) / max(abs(way.x), 1e-6);
    let edges: vec2<f32> = way.y + vec2(-LIGHT_SIZE, LIGHT_SIZE);

    var seen: vec2<f32> = vec2(-1.0, 1.0);
    let first: i32 = i32(floor(min(start.x, start.x + way.x)));
    let last: i32 = i32(floor(max(start.x, start.x + way.x)));
    for (var x: i32 = first; x <= last && seen.x < seen.y; x++) {
        // `along` runs from 0 at the spot to 1 at the light.
        let along: vec2<f32> = saturate((f32(x) + vec2(0.0, 1.0) - start.x) * per_x);
        let top: f32 = start.y + min(along.x * edges.x, along.y * edges.x);
        let bottom: f32 = start.y + max(along.x * edges.y, along.y * edges.y);
        for (var y: i32 = i32(floor(top)); y <= i32(floor(bottom)); y++) {
            let found: vec4<f32> = blocker(view, select(vec2(x, y), vec2(y, x), is_turned));
            let box: vec4<f32> = select(found, found.yxwz, is_turned) - start.xyxy;
            let span: vec2<f32> = box.xz * per_x;
            let is_between: bool = max(span.x, span.y) > 0.0 && min(span.x, span.y) < 1.0;
            let scale: vec2<f32> = 1.0 / clamp(span, vec2(1e-6), vec2(1.0));
            let low: f32 = (min(box.y * scale.x, box.y * scale.y) - way.y) / LIGHT_SIZE;
            let high: f32 = (max(box.w * scale.x, box.w * scale.y) - way.y) / LIGHT_SIZE;
            if is_between && high > seen.x && low < seen.y {
                seen = select(vec2(high, seen.y), vec2(seen.x, low), low - seen.x > seen.y - high);
            }
        }
    }
    return smoothstep(0.0, 2.0, seen.y - seen.x);
}

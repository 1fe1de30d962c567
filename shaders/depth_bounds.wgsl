// Sums up each column within each row of tiles, so that later passes need not search its list. One
// invocation takes one column. A texel of the result holds:
//
//   x  the slot of the first span there, SHOWS_LIQUID, and in its upper half the windows to try
//   y  the depth of the nearest surface that takes light
//   z  the depth of the farthest such surface
//   w  the depth behind which nothing can show, which under the sky is FAR
//
// Includes: spans

@group(0) @binding(5) var<storage, read> columns: array<Column>;
@group(0) @binding(7) var new_bounds: texture_storage_2d<rgba32uint, write>;
// The bits of each bin's greatest depth. Positive floats are in the same order as their bits.
@group(0) @binding(8) var<storage, read_write> bin_depths: array<atomic<u32>>;

// The first and the last row that any of a column's windows reaches.
fn rows_of_windows(x: u32, count: u32) -> vec2<f32> {
    var rows: vec2<f32> = vec2(FAR, -FAR);
    for (var index: u32 = 0u; index < count; index++) {
        let own: vec2<f32> = rows_of_face(span_at(x, MAX_SPANS + index));
        rows = vec2(min(rows.x, own.x), max(rows.y, own.y));
    }
    return rows;
}

// The depth of the farthest thing that a liquid reflects.
fn depth_reflected(x: u32, liquid: Span) -> f32 {
    let slots: vec2<u32> = reflected_slots(liquid);
    var deepest: f32 = 0.0;
    for (var slot: u32 = slots.x; slot < slots.y; slot++) {
        deepest = max(deepest, span_at(x, slot).depth);
    }
    return deepest;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn depth_bounds(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= frame.size.x {
        return;
    }
    let sight: Sight = sight_of(id.x);
    let column: Column = columns[id.x];
    let windows: vec2<f32> = rows_of_windows(id.x, column.window_count);
    let height: f32 = f32(frame.size.y);

    const NO_DEPTHS: vec3<f32> = vec3(FAR, 0.0, 0.0);
    var depths: vec3<f32> = NO_DEPTHS;
    var deepest: f32 = 0.0;
    var first: u32 = column.first_span;
    var top: f32 = 0.0;
    var has_liquid: bool = false;
    for (var slot: u32 = column.first_span; slot < MAX_SPANS; slot++) {
        let span: Span = span_at(id.x, slot);
        if HAS_LIQUID {
            if is_liquid(span) {
                deepest = max(deepest, depth_reflected(id.x, span));
            }
        }
        // A step for each row of tiles that the span reaches into.
        while top < span.bottom {
            let tile: f32 = floor(top / f32(TILE_SIZE));
            let rows: vec2<f32> = min((tile + vec2(0.0, 1.0)) * f32(TILE_SIZE), vec2(height));
            let bottom: f32 = min(span.bottom, rows.y);
            let ends: vec2<f32> = vec2(depth_at(sight, span, top), depth_at(sight, span, bottom));
            let far: f32 = max(ends.x, ends.y);
            let near: f32 = min(ends.x, ends.y);
            let lit: vec2<f32> = select(vec2(near, far), NO_DEPTHS.xy, is_backdrop(span));
            depths = vec3(min(depths.x, lit.x), max(depths.y, lit.y), max(depths.z, far));
            deepest = max(deepest, far);
            if HAS_LIQUID {
                has_liquid |= is_liquid(span);
            }
            if bottom == rows.y {
                // A liquid may reflect a window that is anywhere in the column.
                let has_windows: bool = has_liquid || (windows.x < rows.y && windows.y > rows.x);
                let window_count: u32 = select(0u, column.window_count, has_windows);
                let liquid: u32 = select(0u, SHOWS_LIQUID, has_liquid);
                let slots: u32 = first | liquid | (window_count << 16u);
                let texel: vec4<u32> = vec4(slots, bitcast<vec3<u32>>(depths));
                textureStore(new_bounds, vec2(id.x, u32(tile)), texel);
                depths = NO_DEPTHS;
                has_liquid = false;
                first = slot + u32(bottom == span.bottom);
            }
            top = bottom;
        }
    }
    atomicMax(&bin_depths[id.x / TILE_SIZE], bitcast<u32>(deepest));
}

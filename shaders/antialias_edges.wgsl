// Smooths the vertical edges of walls, which fall between two rays. No further ray is needed: a
// span knows how far across its face it is, and so exactly where that face ends.
//
// One invocation takes a tall strip of two neighbouring columns. Where an edge lies between
// their centres, the pixel that the edge cuts takes its share of the other's colour. The pass runs
// once for even pairs and once for odd ones, so no two invocations ever touch the same pixel.
//
// Includes: spans, hdr

override FIRST_COLUMN: u32 = 0u;
// Most columns have no edge, so one invocation can look through many rows of tiles.
override TILES_PER_STRIP: u32 = STRIP_ROWS / 2u + 1u;

@group(0) @binding(25) var world: texture_storage_2d<r32uint, read_write>;

// Whether both columns show one flat stretch of wall, whose texture runs on from cell to cell.
fn is_same_wall(left: Sight, on_left: Span, right: Sight, on_right: Span) -> bool {
    let apart: vec2<f32> = left.ray * on_left.depth - right.ray * on_right.depth;
    return on_left.look == on_right.look && abs(dot(apart, normal_of(on_left).xy)) < 0.01;
}

// Where the edge is, from 0 at the left column's centre to 1 at the right one's. A half, which is
// the border between their pixels, changes neither.
fn find_edge(left: Sight, on_left: Span, right: Sight, on_right: Span) -> f32 {
    let left_ends: f32 = (1.0 - on_left.place) / width_of_column(left, on_left);
    let right_begins: f32 = 1.0 - on_right.place / width_of_column(right, on_right);
    let has_end: bool = is_upright(on_left) && !is_backdrop(on_left) && left_ends < 1.0;
    let has_beginning: bool = is_upright(on_right) && !is_backdrop(on_right) && right_begins > 0.0;
    if is_same_wall(left, on_left, right, on_right) {
        return 0.5;
    }
    if has_end && (!has_beginning || on_left.depth < on_right.depth) {
        return left_ends;
    }
    return select(0.5, right_begins, has_beginning);
}

fn blend_rows(x: u32, rows: vec2<u32>, edge: f32) {
    let cut: u32 = x + u32(edge > 0.5);
    let other: u32 = x + u32(edge <= 0.5);
    for (var y: u32 = rows.x; y < rows.y && edge != 0.5; y++) {
        let own: vec3<f32> = unpack_pixel(textureLoad(world, vec2(cut, y)).x);
        let beside: vec3<f32> = unpack_pixel(textureLoad(world, vec2(other, y)).x);
        textureStore(world, vec2(cut, y), vec4(pack_pixel(mix(own, beside, abs(edge - 0.5)))));
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn antialias_edges(@builtin(global_invocation_id) id: vec3<u32>) {
    let x: u32 = FIRST_COLUMN + 2u * id.x;
    if x + 1u >= frame.size.x {
        return;
    }
    let left: Sight = sight_of(x);
    let right: Sight = sight_of(x + 1u);
    let tile_row: u32 = id.y * TILES_PER_STRIP;
    let end: f32 = f32(min((tile_row + TILES_PER_STRIP) * TILE_SIZE, frame.size.y));
    var top: f32 = f32(tile_row * TILE_SIZE);
    var slots: vec2<u32> = vec2(first_slot(x, tile_row), first_slot(x + 1u, tile_row));
    // Both lists are walked together, a step for each run of rows in which neither changes.
    while top < end {
        let on_left: Span = span_at(x, slots.x);
        let on_right: Span = span_at(x + 1u, slots.y);
        let bottom: f32 = min(min(on_left.bottom, on_right.bottom), end);
        let edge: f32 = saturate(find_edge(left, on_left, right, on_right));
        blend_rows(x, first_rows(vec2(top, bottom)), edge);
        slots += vec2<u32>(vec2(on_left.bottom, on_right.bottom) == vec2(bottom));
        top = bottom;
    }
}

// Reading the spans that `raycast.wgsl` left, and finding the point that a pixel shows on one.

@group(0) @binding(4) var<storage, read> spans: array<Span>;
// A texel for each column of each row of tiles. `depth_bounds.wgsl` says what it holds.
@group(0) @binding(6) var bounds: texture_2d<u32>;

// One column's view of the world.
struct Sight {
    x: u32,
    eye: vec3<f32>,
    ray: vec2<f32>,
    right: vec2<f32>,
    horizon: f32,
    pixel: f32,
}

fn sight_of(x: u32) -> Sight {
    let ray: vec2<f32> = ray_through(f32(x) + 0.5);
    return Sight(x, frame.eye, ray, right_of(frame.forward), frame.centre.y, frame.pixel);
}

fn span_at(x: u32, slot: u32) -> Span {
    return spans[span_index(x, slot)];
}

// The slot of the first span in a row of tiles.
fn first_slot(x: u32, tile_row: u32) -> u32 {
    return textureLoad(bounds, vec2(x, tile_row), 0).x & (SHOWS_LIQUID - 1u);
}

fn has_liquid_in(x: u32, tile_row: u32) -> bool {
    return (textureLoad(bounds, vec2(x, tile_row), 0).x & SHOWS_LIQUID) != 0u;
}

// How many of a column's windows are worth trying in a row of tiles.
fn window_count_in(x: u32, tile_row: u32) -> u32 {
    return textureLoad(bounds, vec2(x, tile_row), 0).x >> 16u;
}

// The first row of an invocation's strip, and the one past its last.
fn strip_rows(strip: u32) -> vec2<u32> {
    return min((strip + vec2(0u, 1u)) * STRIP_ROWS, vec2(frame.size.y));
}

// How far the line of sight through a row drops for each cell of depth.
fn descent_at(sight: Sight, row: f32) -> f32 {
    return (row - sight.horizon) * sight.pixel;
}

// The depth that a span has at a row. An upright face has one depth. On a floor or a ceiling it is
// where the line of sight has dropped or risen to that height.
fn depth_at(sight: Sight, span: Span, row: f32) -> f32 {
    let on_plane: f32 = abs(sight.eye.z - span.place) / max(abs(descent_at(sight, row)), 1e-12);
    return select(min(on_plane, span.depth), span.depth, is_upright(span));
}

fn point_at(sight: Sight, row: f32, depth: f32) -> vec3<f32> {
    return sight.eye + vec3(sight.ray, -descent_at(sight, row)) * depth;
}

fn normal_of_side(way: u32) -> vec3<f32> {
    let side: vec3<u32> = vec3(way);
    return vec3<f32>(side == vec3(WEST, NORTH, DOWN)) - vec3<f32>(side == vec3(EAST, SOUTH, UP));
}

fn normal_of(span: Span) -> vec3<f32> {
    return normal_of_side(side_of(span));
}

// How much of an upright face's width one column covers. It is more where the face is slanted.
fn width_of_column(sight: Sight, span: Span) -> f32 {
    let head_on: f32 = abs(dot(sight.ray, normal_of(span).xy));
    return min(span.depth * sight.pixel / max(head_on, 1e-6), 1.0);
}

// The rows of an upright face's top and foot.
fn rows_of_face(span: Span) -> vec2<f32> {
    let heights: vec2<f32> = heights_of(span);
    let scale: f32 = frame.focal_length / span.depth;
    return vec2(row_at(heights.y, scale), row_at(heights.x, scale));
}

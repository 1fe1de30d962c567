// Mapping a texture onto a span. It needs `spans.wgsl`.
//
// Down a column, one over the depth changes evenly on any flat surface: not at all on a wall, and
// in step with the row on a floor. So one formula serves every span, at one division a pixel.

// Light is found at least this often along a span, in cells.
const LIGHT_SPACING: f32 = 0.125;
const MIN_LIGHT_ANGLE: f32 = 1.0 / 256.0;

// How depth and `uv` change down one span. Rows here are counted down from the horizon.
struct Surface {
    horizon: f32,
    rows: vec2<f32>,           // beyond these, rounding would show what lies past its ends
    inverse_depth: vec2<f32>,  // its value at the horizon, and its change from row to row
    uv: vec2<f32>,             // its value at the horizon and at a depth of zero
    uv_a_row: vec2<f32>,
    uv_a_depth: vec2<f32>,
    across: vec2<f32>,         // the change in `uv` to the next column, at a depth of one cell
}

// What one pixel shows of a surface. A compute shader has no derivatives, but a raycaster's are
// simple enough to write down.
struct SurfacePoint {
    depth: f32,
    uv: vec2<f32>,      // from 0 to 1
    across: vec2<f32>,  // how far `uv` moves to the next column
    down: vec2<f32>,    // how far `uv` moves to the next row
}

// What a span is covered with.
struct Paint {
    picture: Picture,
    colour: u32,  // a plain colour, or the texture's average
    is_plain: bool,
    is_backdrop: bool,
}

fn paint_of(span: Span) -> Paint {
    let is_plain: bool = (span.look & PLAIN_COLOUR) != 0u;
    let texture: Texture = textures[select(span.look & PAINT_VALUE, 0u, is_plain)];
    let colour: u32 = select(texture.average, span.look & PAINT_VALUE, is_plain);
    return Paint(texture.picture, colour, is_plain, is_backdrop(span));
}

// A wall's texture repeats once a cell, from whole heights or from the top of a fitting.
fn upright_surface(sight: Sight, span: Span) -> Surface {
    let heights: vec2<f32> = heights_of(span);
    let anchor: f32 = select(0.0, heights.y, (span.look & FITTING) != 0u);
    let cells_a_row: f32 = span.depth * sight.pixel;
    return Surface(
        sight.horizon,
        (sight.eye.z - heights.yx + vec2(1e-5, -1e-5)) / cells_a_row,
        vec2(1.0 / span.depth, 0.0),
        vec2(clamp(span.place, 0.0, 0.999999), anchor - sight.eye.z),
        vec2(0.0, cells_a_row),
        vec2(0.0),
        vec2(width_of_column(sight, span) / span.depth, 0.0),
    );
}

// A floor or a ceiling takes its texture from its place on the map.
fn level_surface(sight: Sight, span: Span) -> Surface {
    let drop: f32 = sight.eye.z - span.place;
    let far_end: f32 = drop / (span.depth * sight.pixel);
    return Surface(
        sight.horizon,
        select(vec2(-FAR, far_end), vec2(far_end, FAR), drop > 0.0),
        vec2(0.0, sight.pixel / drop),
        sight.eye.xy,
        vec2(0.0),
        sight.ray,
        sight.right * sight.pixel,
    );
}

// The panorama goes all the way round, with north in its middle. Its `v` behaves like the depth of
// a ceiling, and comes close to the angle from the zenith as a part of a right angle.
fn sky_surface(sight: Sight) -> Surface {
    return Surface(
        sight.horizon,
        vec2(-FAR, -0.5),
        vec2(1.0, -sight.pixel / (1.2 * length(sight.ray))),
        vec2(0.5 + atan2(sight.ray.x, -sight.ray.y) / TAU, 0.0),
        vec2(0.0),
        vec2(0.0, 1.0),
        vec2(sight.pixel / TAU, 0.0),
    );
}

fn surface_of(sight: Sight, span: Span) -> Surface {
    if is_backdrop(span) {
        return sky_surface(sight);
    }
    if is_upright(span) {
        return upright_surface(sight, span);
    }
    return level_surface(sight, span);
}

fn below_horizon(surface: Surface, row: f32) -> f32 {
    return min(max(row - surface.horizon, surface.rows.x), surface.rows.y);
}

fn point_on(surface: Surface, row: f32) -> SurfacePoint {
    let below: f32 = below_horizon(surface, row);
    let depth: f32 = 1.0 / (surface.inverse_depth.x + surface.inverse_depth.y * below);
    let depth_a_row: f32 = -surface.inverse_depth.y * depth * depth;
    return SurfacePoint(
        depth,
        fract(surface.uv + surface.uv_a_row * below + surface.uv_a_depth * depth),
        surface.across * depth,
        surface.uv_a_row + surface.uv_a_depth * depth_a_row,
    );
}

// Where a row of a surface is in the world. It stops a hair short, so that the far end of a floor
// is not inside the wall that stands there.
fn place_on(sight: Sight, surface: Surface, row: f32) -> vec3<f32> {
    let depth: f32 = point_on(surface, row).depth * 0.9999;
    return point_at(sight, below_horizon(surface, row) + sight.horizon, depth);
}

// Light changes far more slowly than texture, so on a near surface several rows share the work of
// finding it. This is how many: a power of two, so that neighbouring columns mostly agree.
fn light_step(sight: Sight, surface: Surface, rows: vec2<f32>) -> f32 {
    // A texture spans one cell, so its step is also the step in the world.
    let ends: mat2x2<f32> = mat2x2(point_on(surface, rows.x).down, point_on(surface, rows.y).down);
    let longest: f32 = max(length(ends[0]), length(ends[1]));
    // Far away, where a row spans more than that, it is enough to keep to a part of the picture.
    let least: f32 = clamp(MIN_LIGHT_ANGLE / sight.pixel, 1.0, 4.0);
    let power: i32 = firstLeadingBit(i32(clamp(LIGHT_SPACING / longest, least, f32(TILE_SIZE))));
    return f32(1 << u32(power));
}

// Draws ceiling, walls and floor with exact texels; `surfaces.wgsl` draws them smoothly. An
// invocation runs down eight neighbouring columns and stores a row of them at once: on a software
// adapter, starting invocations and storing are what costs. A `vec4` here is four columns.
//
// Includes: store, texels, atmosphere

// The number of rows that an invocation draws. The renderer chooses it by adapter.
override STRIP_ROWS: u32 = 16u;

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage, read> columns: array<Column>;

// The rows above all eight walls, at the edges of some, within them all, and below them all. Each
// zone is a loop of its own, without the code for the others.
const ABOVE: u32 = 0u;
const EDGES: u32 = 1u;
const WITHIN: u32 = 2u;
const BELOW: u32 = 3u;

// What is the same all the way down four columns. It is kept in locals, since a software adapter
// would otherwise fetch every value again on every row.
struct Four {
    x: u32,
    places: vec4<u32>,  // each column's place among the eight
    top: vec4<i32>,
    bottom: vec4<i32>,
    depth: vec4<f32>,
    clarity: vec4<f32>,
    first_texel: vec4<u32>,
    texel_count: vec4<u32>,
    texel_at_horizon: vec4<f32>,
    texels_a_row: vec4<f32>,
    sky_texel: vec4<u32>,
    sky_run: vec4<f32>,
}

struct Eight {
    left: Four,
    right: Four,
    ray: vec2<f32>,  // the ray of the first column
    farthest: f32,
    floor: Picture,
    ceiling: Picture,
    fog: vec3<f32>,
    start: u32,      // the top row's index in the target, in groups of eight pixels
}

// One row of the floor or the ceiling.
struct Plane {
    is_floor: bool,
    picture: Picture,
    // The first column's place within its tile, in 32-bit fixed point, so that overflow repeats the
    // texture.
    spot: vec2<u32>,
    step: vec2<u32>,
    clarity: f32,
    light: mat2x3<f32>,
}

// What shading needs of one column.
struct One {
    rows: vec2<i32>,
    depth: f32,
    clarity: f32,
    first_texel: u32,
    texel_count: u32,
    sky_texel: u32,
    sky_run: f32,
}

fn load_one(view: Frame, x: u32, sky: Picture) -> One {
    let wall: Column = columns[x];
    let picture: Picture = unpack_picture(wall.first_texel, wall.sides);
    let ray: vec2<f32> = ray_at(view, ray_slope(view, x));
    return One(
        vec2<i32>(unpack_range(wall.rows)),
        wall.depth,
        clarity(view, wall.depth),
        column_texel(picture, picture_column(picture, wall.u)),
        picture.height,
        column_texel(sky, picture_column(sky, fract(sky_u(ray)))),
        sky_run(view, ray),
    );
}

fn load_four(view: Frame, x: u32, sky: Picture, places: vec4<u32>) -> Four {
    let a: One = load_one(view, x, sky);
    let b: One = load_one(view, x + 1u, sky);
    let c: One = load_one(view, x + 2u, sky);
    let d: One = load_one(view, x + 3u, sky);
    let depth: vec4<f32> = vec4(a.depth, b.depth, c.depth, d.depth);
    let texel_count: vec4<u32> = vec4(a.texel_count, b.texel_count, c.texel_count, d.texel_count);
    return Four(
        x,
        places,
        vec4(a.rows.x, b.rows.x, c.rows.x, d.rows.x),
        vec4(a.rows.y, b.rows.y, c.rows.y, d.rows.y),
        depth,
        vec4(a.clarity, b.clarity, c.clarity, d.clarity),
        vec4(a.first_texel, b.first_texel, c.first_texel, d.first_texel),
        texel_count,
        vec4<f32>(texel_count) * (1.0 - view.eye_height),
        vec4<f32>(texel_count) * depth / view.focal_length,
        vec4(a.sky_texel, b.sky_texel, c.sky_texel, d.sky_texel),
        vec4(a.sky_run, b.sky_run, c.sky_run, d.sky_run),
    );
}

fn indices_below(places: vec4<f32>, counts: vec4<u32>) -> vec4<u32> {
    return vec4(
        index_below(places.x, counts.x),
        index_below(places.y, counts.y),
        index_below(places.z, counts.z),
        index_below(places.w, counts.w),
    );
}

fn fixed_point(tiles: vec2<f32>) -> vec2<u32> {
    return bitcast<vec2<u32>>(fract(tiles) + 1.0) << vec2(9u);
}

// `below` is a row's distance below the horizon, here and further on.
fn plane_row(view: Frame, eight: Eight, below: f32, zone: u32) -> Plane {
    let is_floor: bool = zone == BELOW || (zone == EDGES && below >= 0.0);
    let drop: f32 = select(1.0 - view.eye_height, view.eye_height, is_floor);
    let depth: f32 = min(drop * view.focal_length / abs(below), eight.farthest);
    var picture: Picture = eight.ceiling;
    if is_floor {
        picture = eight.floor;
    }
    return Plane(
        is_floor,
        picture,
        // Rounded to the 16 bits that choose a texel.
        fixed_point(view.camera_offset + eight.ray * depth) + 0x8000u,
        fixed_point(right_of(view.forward) * (depth / view.focal_length)),
        clarity(view, depth),
        light_across(view, eight.left.x, select(ON_CEILING, ON_FLOOR, is_floor), depth),
    );
}

fn plane_texels(plane: Plane, four: Four, below: f32) -> vec4<u32> {
    let picture: Picture = plane.picture;
    if HAS_SKY && !plane.is_floor {
        let rows: vec4<f32> = four.sky_run * f32(i32(picture.height)) / (four.sky_run - below);
        return four.sky_texel + indices_below(rows, vec4(picture.height));
    }
    let u: vec4<u32> = (plane.spot.x + plane.step.x * four.places) >> vec4(16u);
    let v: vec4<u32> = (plane.spot.y + plane.step.y * four.places) >> vec4(16u);
    let column: vec4<u32> = (u * picture.width) >> vec4(16u);
    let row: vec4<u32> = (v * picture.height) >> vec4(16u);
    return picture.first_texel + column * (picture.height | COLUMN_SKEW) + row;
}

// How many texels down each wall a row is.
fn wall_rows(view: Frame, four: Four, y: i32) -> vec4<f32> {
    return four.texel_at_horizon + (f32(y) + 0.5 - view.centre.y) * four.texels_a_row;
}

// Applies light and fog to a texel. `light` has been dimmed by the fog already.
fn shade_texel(texel: u32, light: vec3<f32>, clear: f32, fog: vec3<f32>) -> u32 {
    let scale: vec3<f32> = select(vec3(clear), light, IS_LIT && (texel & TAKES_LIGHT) != 0u);
    return pack_colour(channels(texel) * scale + fog * (1.0 - clear));
}

// Shades one row of four columns. `on_walls` is the walls' light, with a column for each channel.
fn shade_four(
    view: Frame,
    eight: Eight,
    four: Four,
    plane: Plane,
    on_walls: mat3x4<f32>,
    y: i32,
    zone: u32,
) -> vec4<u32> {
    let below: f32 = f32(y) + 0.5 - view.centre.y;
    let is_wall: vec4<bool> = vec4(zone == WITHIN)
        | (vec4(zone == EDGES) & (vec4(y) >= four.top) & (vec4(y) < four.bottom));
    let wall: vec4<u32> =
        four.first_texel + indices_below(wall_rows(view, four, y), four.texel_count);
    var at: vec4<u32> = wall;
    if HAS_TEXTURED_PLANE {
        at = select(plane_texels(plane, four, below), wall, is_wall);
    }
    let texel: vec4<u32> = select(
        vec4(select(view.ceiling, view.floor, plane.is_floor)),
        vec4(texel_at(at.x), texel_at(at.y), texel_at(at.z), texel_at(at.w)),
        is_wall | vec4(select(HAS_CEILING || HAS_SKY, HAS_FLOOR, plane.is_floor)),
    );
    if !IS_SHADED {
        return texel;
    }
    let places: vec4<f32> = vec4<f32>(four.places);
    let across: mat2x3<f32> = plane.light * plane.clarity;
    let light: mat4x3<f32> = transpose(mat3x4(
        select(across[0].x + across[1].x * places, on_walls[0], is_wall),
        select(across[0].y + across[1].y * places, on_walls[1], is_wall),
        select(across[0].z + across[1].z * places, on_walls[2], is_wall),
    ));
    let clear: vec4<f32> = select(vec4(plane.clarity), four.clarity, is_wall);
    let shaded: vec4<u32> = vec4(
        shade_texel(texel.x, light[0], clear.x, eight.fog),
        shade_texel(texel.y, light[1], clear.y, eight.fog),
        shade_texel(texel.z, light[2], clear.z, eight.fog),
        shade_texel(texel.w, light[3], clear.w, eight.fog),
    );
    return select(shaded, texel, vec4(HAS_SKY && !plane.is_floor) & !is_wall);
}

fn shade_row(view: Frame, eight: Eight, left: mat3x4<f32>, right: mat3x4<f32>, y: i32, zone: u32) {
    let plane: Plane = plane_row(view, eight, f32(y) + 0.5 - view.centre.y, zone);
    store_eight(
        eight.start + u32(y) * (PANEL_COLUMNS / 8u),
        shade_four(view, eight, eight.left, plane, left, y, zone),
        shade_four(view, eight, eight.right, plane, right, y, zone),
    );
}

fn light_on_walls(view: Frame, four: Four, y: i32) -> mat3x4<f32> {
    let below: f32 = f32(y) + 0.5 - view.centre.y;
    let heights: vec4<f32> = view.eye_height - four.depth * (below / view.focal_length);
    return transpose(mat4x3(
        max(light_on_wall(four.x, 0u, heights.x), vec3(0.0)) * four.clarity.x,
        max(light_on_wall(four.x + 1u, 0u, heights.y), vec3(0.0)) * four.clarity.y,
        max(light_on_wall(four.x + 2u, 0u, heights.z), vec3(0.0)) * four.clarity.z,
        max(light_on_wall(four.x + 3u, 0u, heights.w), vec3(0.0)) * four.clarity.w,
    ));
}

// The walls' light is looked up only at the ends of a band of rows, which is at most a sixteenth of
// any wall that reaches it. Bands are counted from the horizon, so that strips cannot move them.
fn band_at(view: Frame, eight: Eight, y: i32) -> vec2<i32> {
    let horizon: i32 = i32(floor(view.centre.y));
    let distance: i32 = max(y - horizon, horizon - y - 1);
    let shortest_wall: i32 = max(i32(view.focal_length / eight.farthest), 2 * distance);
    let rows: i32 = 1 << u32(clamp(firstLeadingBit(shortest_wall) - 4, 0, 6));
    return horizon + ((y - horizon) & -rows) + vec2(0, rows);
}

fn shade_walls(view: Frame, eight: Eight, rows: vec2<i32>, zone: u32) {
    var y: i32 = rows.x;
    while y < rows.y {
        let band: vec2<i32> = select(rows, band_at(view, eight, y), IS_LIT);
        let per_row: f32 = 1.0 / f32(band.y - band.x);
        let left: mat3x4<f32> = light_on_walls(view, eight.left, band.x);
        let right: mat3x4<f32> = light_on_walls(view, eight.right, band.x);
        let left_step: mat3x4<f32> = (light_on_walls(view, eight.left, band.y) - left) * per_row;
        let right_step: mat3x4<f32> = (light_on_walls(view, eight.right, band.y) - right) * per_row;
        while y < min(band.y, rows.y) {
            let down: f32 = f32(y - band.x);
            shade_row(view, eight, left + left_step * down, right + right_step * down, y, zone);
            y++;
            if y >= min(band.y, rows.y) {
                break;
            }
        }
    }
}

// Four walls' pixels in one row, and the `wall_rows` at which their texels begin.
struct Lookup {
    pixels: vec4<u32>,
    begins: vec4<f32>,
}

fn look_up(view: Frame, eight: Eight, four: Four, y: i32) -> Lookup {
    let pixels: vec4<u32> = shade_four(view, eight, four, Plane(), mat3x4<f32>(), y, WITHIN);
    return Lookup(pixels, floor(wall_rows(view, four, y)));
}

// Without light, a texel looks the same in all of its rows. So walls are looked up only every
// `apart` rows, which no texel is shorter than, and a row between takes one lookup or the other.
fn shade_near_walls(view: Frame, eight: Eight, rows: vec2<i32>, apart: i32) {
    var left_above: vec4<u32>;
    var right_above: vec4<u32>;
    var y: i32 = rows.x;
    for (var end: i32 = y; y < rows.y; end = min(end + apart, rows.y)) {
        let left: Lookup = look_up(view, eight, eight.left, end);
        let right: Lookup = look_up(view, eight, eight.right, end);
        while y < end {
            store_eight(
                eight.start + u32(y) * (PANEL_COLUMNS / 8u),
                select(left_above, left.pixels, wall_rows(view, eight.left, y) >= left.begins),
                select(right_above, right.pixels, wall_rows(view, eight.right, y) >= right.begins),
            );
            y++;
            if y >= end {
                break;
            }
        }
        left_above = left.pixels;
        right_above = right.pixels;
        if y >= rows.y {
            break;
        }
    }
}

fn greatest(a: vec4<f32>, b: vec4<f32>) -> f32 {
    let high: vec2<f32> = max(max(a.xy, a.zw), max(b.xy, b.zw));
    return max(high.x, high.y);
}

// The least and the greatest of eight values.
fn extremes(a: vec4<i32>, b: vec4<i32>) -> vec2<i32> {
    let low: vec2<i32> = min(min(a.xy, a.zw), min(b.xy, b.zw));
    let high: vec2<i32> = max(max(a.xy, a.zw), max(b.xy, b.zw));
    return vec2(min(low.x, low.y), max(high.x, high.y));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn shade(@builtin(global_invocation_id) id: vec3<u32>) {
    let view: Frame = frame;
    let x: u32 = own_column(view, id.x, 8u);
    if x >= view.size.x {
        return;
    }
    let ceiling: Picture = ceiling_picture(view);
    let left: Four = load_four(view, x, ceiling, vec4(0u, 1u, 2u, 3u));
    let right: Four = load_four(view, x + 4u, ceiling, vec4(4u, 5u, 6u, 7u));
    let eight: Eight = Eight(
        left,
        right,
        ray_at(view, ray_slope(view, x)),
        greatest(left.depth, right.depth),
        floor_picture(view),
        ceiling,
        channels(view.fog_colour),
        column_start(view.size.y, x) / 8u,
    );

    let strip: vec2<i32> = vec2<i32>(min((id.y + vec2(0u, 1u)) * STRIP_ROWS, vec2(view.size.y)));
    let tops: vec2<i32> = clamp(extremes(left.top, right.top), strip.xx, strip.yy);
    let bottoms: vec2<i32> = clamp(extremes(left.bottom, right.bottom), strip.xx, strip.yy);
    for (var y: i32 = strip.x; y < tops.x; y++) {
        shade_row(view, eight, mat3x4<f32>(), mat3x4<f32>(), y, ABOVE);
    }
    var within: vec2<i32> = vec2(tops.y, bottoms.x);
    if !IS_LIT {
        // A little less than the shortest texel's height, for rounding.
        let apart: i32 = i32(min(0.99 / greatest(left.texels_a_row, right.texels_a_row), 64.0));
        let split: i32 = select(within.y, within.x, apart > 1);
        shade_near_walls(view, eight, vec2(split, within.y), apart);
        within.y = split;
    }
    shade_walls(view, eight, within, WITHIN);
    for (var side: u32 = 0u; side < 2u; side++) {
        shade_walls(view, eight, select(bottoms, tops, side == 0u), EDGES);
    }
    for (var y: i32 = bottoms.y; y < strip.y; y++) {
        shade_row(view, eight, mat3x4<f32>(), mat3x4<f32>(), y, BELOW);
    }
}

// Draws liquid as `shade_liquid.wgsl` does on a GPU, but with exact texels, only the long waves and
// no glints. One invocation takes a strip of one column.
//
// Includes: grid, spans, surface, strip, shadows, lighting, span_light, table, liquid_tiles, waves

@group(0) @binding(27) var reflections: texture_2d<f32>;

// What is the same all the way down a span.
struct Brush {
    sight: Sight,
    surface: Surface,
    paint: Paint,
    pool: Pool,
    lighting: Lighting,
    light: LightRamp,
    last: vec2<f32>,  // the picture's last column and row
    start: u32,       // the index of the column's top pixel in the target
}

// What the waves do to a row. They are found for every fourth row, and blended between.
struct Wave {
    moves: vec4<f32>,    // how far the texture moves in cells, and the reflection in pixels
    factors: vec2<f32>,  // the relief, and the share that is reflected
}

fn wave_in_row(brush: Brush, y: i32) -> Wave {
    let row: f32 = f32(y) + 0.5;
    var point: SurfacePoint = point_on(brush.surface, row);
    // With so few samples, short waves have to fade out sooner.
    point.down *= 2.0;
    let ripple: Ripple = swell(probe_at(brush.pool, brush.sight, point));
    let to_eye: vec3<f32> = normalize(vec3(-brush.sight.ray, descent_at(brush.sight, row)));
    return Wave(
        vec4(ripple.sway * REFRACTION, wobble_of(brush.sight, ripple, point.depth)),
        vec2(relief_of(ripple), reflectance(brush.pool, ripple, to_eye)),
    );
}

fn between(above: Wave, below: Wave, part: f32) -> Wave {
    return Wave(mix(above.moves, below.moves, part), mix(above.factors, below.factors, part));
}

// The reflection at a place in the picture. Near a bank the ripples can point at dry land, and then
// the `other` has to do.
fn reflection_at(brush: Brush, place: vec2<f32>, other: vec4<f32>) -> vec4<f32> {
    let at: vec2<u32> = vec2<u32>(vec2<i32>(clamp(place, vec2(0.0), brush.last))) / PIXELS_A_TEXEL;
    let found: vec4<f32> = textureLoad(reflections, at, 0);
    // A tile with no liquid still has the texels of an earlier frame.
    let is_new: bool = has_liquid_in(at.x * PIXELS_A_TEXEL, at.y * PIXELS_A_TEXEL / TILE_SIZE);
    return select(other, found, is_new && found.a > 0.0);
}

fn paint_row(brush: Brush, wave: Wave, reflected: vec4<f32>, y: i32, end: i32) {
    let row: f32 = f32(y) + 0.5;
    var point: SurfacePoint = point_on(brush.surface, row);
    point.uv = fract(point.uv + wave.moves.xy);
    let texel: vec4<f32> = surface_texel(brush.paint, point);
    let shaded: vec4<f32> = vec4(texel.rgb * wave.factors.x, texel.a);
    let fog: f32 = point.depth * brush.lighting.fog_density;
    let own: vec3<f32> = as_seen(brush.lighting, shaded, 1.0, light_on(brush.light, row), fog);
    let share: f32 = wave.factors.y * reflected.a * (1.0 - texel.a);
    if y < end {
        let colour: vec3<f32> = with_reflection(own, reflected.rgb, share);
        put_pixel(brush.start + u32(y) * PANEL_COLUMNS, colour * 255.0);
    }
}

fn paint_rows(brush: Brush, rows: vec2<i32>) {
    let x: f32 = f32(i32(brush.sight.x)) + 0.5;
    var above: Wave = wave_in_row(brush, rows.x);
    // An odd column has no texels of its own, and the liquid may be on only one side of it.
    var lower: vec4<f32> = reflection_at(brush, vec2(x + 1.0, f32(rows.x)), vec4(0.0));
    lower = reflection_at(brush, vec2(x, f32(rows.x)), lower);
    for (var y: i32 = rows.x; y < rows.y; y += 4) {
        let below: Wave = wave_in_row(brush, y + 4);
        let middle: Wave = between(above, below, 0.5);
        let upper: vec4<f32> = reflection_at(brush, vec2(x, f32(y) + 1.0) + above.moves.zw, lower);
        lower = reflection_at(brush, vec2(x, f32(y) + 3.0) + middle.moves.zw, upper);
        paint_row(brush, above, upper, y, rows.y);
        paint_row(brush, between(above, below, 0.25), upper, y + 1, rows.y);
        paint_row(brush, middle, lower, y + 2, rows.y);
        paint_row(brush, between(above, below, 0.75), lower, y + 3, rows.y);
        above = below;
        if y + 4 >= rows.y {
            break;
        }
    }
}

fn brush_for(sight: Sight, span: Span, lighting: Lighting, rows: vec2<i32>) -> Brush {
    var light: LightRamp = NO_LIGHT;
    if IS_LIT {
        light = light_between(sight, span, lighting, vec2<f32>(rows) + vec2(0.5, -0.5));
    }
    let paint: Paint = paint_of(span);
    return Brush(
        sight,
        level_surface(sight, span),
        paint,
        pool_of(unpack_colour(paint.colour).a),
        lighting,
        light,
        vec2<f32>(frame.size - 1u),
        column_start(sight.x),
    );
}

@compute @workgroup_size(TILE_SIZE)
fn terrain_liquid(
    @builtin(workgroup_id) workgroup: vec3<u32>,
    @builtin(local_invocation_index) lane: u32,
) {
    let tile: vec2<u32> = liquid_tile(workgroup);
    let strip: Strip = strip_in_tile(tile * TILE_SIZE, vec2(lane, workgroup.y), lane);
    let sight: Sight = sight_of(min(strip.x, frame.size.x - 1u));
    let light_count: u32 = tiles[tile_index(tile)].surface_light_count;
    let lighting: Lighting = lighting_of(tile_index(tile), SURFACE_LIGHTS, light_count);
    let end: i32 = i32(min(strip.top + STRIP_ROWS, frame.size.y));

    var y: i32 = i32(strip.top);
    var slot: u32 = first_slot(sight.x, tile.y);
    while y < end {
        // A short loop finds the next liquid, so that the long one runs only for that.
        var span: Span = span_at(sight.x, slot);
        while i32(span.bottom) < end && (!is_liquid(span) || i32(span.bottom) <= y) {
            y = max(y, i32(span.bottom));
            slot++;
            span = span_at(sight.x, slot);
        }
        let rows: vec2<i32> = vec2(y, min(i32(span.bottom), end));
        if is_liquid(span) {
            paint_rows(brush_for(sight, span, lighting, rows), rows);
        }
        y = rows.y;
        if y >= end {
            break;
        }
    }
}

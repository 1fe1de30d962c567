// Draws a room's spans with exact texels, as `shade_spans.wgsl` does on a GPU. An invocation runs a
// long way down one column, since each span and each sample of light costs much to begin.
//
// Includes: grid, spans, surface, shadows, lighting, table

const STRIPS_PER_INVOCATION: u32 = 9u;
// Light is found about this often along a span, in cells, within these numbers of rows.
const SPARSE_SPACING: f32 = 0.25;
const SPARSE_ROWS: vec2<f32> = vec2(16.0, 96.0);

// What is the same all the way down a span.
struct Brush {
    surface: Surface,
    first_texel: u32,
    column_words: u32,
    size: vec2<f32>,    // a hair short, so that no place rounds up to beyond the last texel
    is_plain: bool,
    plain: u32,         // a texel of the plain colour
    fog_density: f32,
    fog: vec3<f32>,
    start: u32,         // the index of the column's top pixel in the target
}

fn brush_for(sight: Sight, span: Span, lighting: Lighting, start: u32) -> Brush {
    let is_plain: bool = (span.look & PLAIN_COLOUR) != 0u;
    let picture: Picture = textures[select(span.look & PAINT_VALUE, 0u, is_plain)].picture;
    let bytes: vec3<u32> = (vec3(span.look) >> vec3(0u, 8u, 16u)) & vec3(255u);
    return Brush(
        surface_of(sight, span),
        first_texel(picture),
        column_words(picture),
        picture.size * 0.9999999,
        is_plain,
        bytes.b | (bytes.g << 8u) | (bytes.r << 16u) | TAKES_LIGHT,
        select(lighting.fog_density, 0.0, is_backdrop(span)),
        lighting.fog_colour * 255.0,
        start,
    );
}

// A texel, and how much of it the fog takes.
struct Fetched {
    texel: u32,
    fog: f32,
}

fn fetch(brush: Brush, y: i32) -> Fetched {
    let point: SurfacePoint = point_on(brush.surface, f32(y) + 0.5);
    let at: vec2<f32> = point.uv * brush.size;
    let found: u32 = texel_at(brush.first_texel + whole(at.x) * brush.column_words + whole(at.y));
    let fog: f32 = min(point.depth * brush.fog_density, 1.0);
    return Fetched(select(found, brush.plain, brush.is_plain), fog);
}

fn paint(brush: Brush, light: LightRamp, it: Fetched, y: i32, end: i32) {
    var scale: vec3<f32> = vec3(1.0 - it.fog);
    if IS_LIT {
        scale *= select(vec3(1.0), light_on(light, f32(y) + 0.5), (it.texel & TAKES_LIGHT) != 0u);
    }
    if y < end {
        let colour: vec3<f32> = channels(it.texel) * scale + brush.fog * it.fog;
        put_pixel(brush.start + u32(y) * PANEL_COLUMNS, colour);
    }
}

// Draws a run of rows. It takes four at a time, so that the waits for their texels overlap.
fn paint_rows(brush: Brush, light: LightRamp, rows: vec2<i32>) {
    for (var y: i32 = rows.x; y < rows.y; y += 4) {
        let a: Fetched = fetch(brush, y);
        let b: Fetched = fetch(brush, y + 1);
        let c: Fetched = fetch(brush, y + 2);
        let d: Fetched = fetch(brush, y + 3);
        paint(brush, light, a, y, rows.y);
        paint(brush, light, b, y + 1, rows.y);
        paint(brush, light, c, y + 2, rows.y);
        paint(brush, light, d, y + 3, rows.y);
        if y + 4 >= rows.y {
            break;
        }
    }
}

// What lighting a column needs of the frame. The driver would fetch it again for every sample.
struct ColumnLights {
    top: Lighting,  // the lighting of the column's top tile
    tiles_across: u32,
    in_view: u32,
}

fn light_in_row(
    sight: Sight,
    span: Span,
    surface: Surface,
    lights: ColumnLights,
    y: i32,
) -> vec3<f32> {
    let tiles_above: u32 = u32(y) / TILE_SIZE * lights.tiles_across;
    var lighting: Lighting = lights.top;
    lighting.first_listed += tiles_above * 3u * LIST_LENGTH;
    lighting.count = tiles[tiles_above + sight.x / TILE_SIZE].surface_light_count;
    lighting.has_all = lighting.count == lights.in_view;
    let point: vec3<f32> = place_on(sight, surface, f32(y) + 0.5);
    let normal: vec3<f32> = normal_of(span);
    let receiver: Receiver = receiver_at(lighting, point, normal);
    var total: vec3<f32> = lighting.ambient;
    for (var listed: u32 = 0u; listed < lighting.count; listed++) {
        total += shine(lighting, listed, receiver);
        if listed + 1u >= lighting.count {
            break;
        }
    }
    return select(total * corner_shade(lighting, point, normal), vec3(1.0), is_backdrop(span));
}

fn paint_lit_rows(sight: Sight, span: Span, brush: Brush, lights: ColumnLights, rows: vec2<i32>) {
    var y: i32 = rows.x;
    var above: vec3<f32> = light_in_row(sight, span, brush.surface, lights, y);
    while y < rows.y {
        let wanted: f32 = SPARSE_SPACING / length(point_on(brush.surface, f32(y)).down);
        let step: i32 = i32(clamp(wanted, SPARSE_ROWS.x, SPARSE_ROWS.y)) & -4;
        // A short remainder joins the last piece, and so needs no sample of its own.
        let end: i32 = select(y + step, rows.y, 2 * (rows.y - y) < 3 * step);
        let sampled: i32 = min(end, rows.y - 1);
        let below: vec3<f32> = light_in_row(sight, span, brush.surface, lights, sampled);
        paint_rows(brush, light_ramp(f32(y) + 0.5, above, f32(sampled) + 0.5, below), vec2(y, end));
        above = below;
        y = end;
        if y >= rows.y {
            break;
        }
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn shade_terrain(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(num_workgroups) workgroups: vec3<u32>,
) {
    let x: u32 = min(id.x, frame.size.x - 1u);
    // The strip changes from one panel to the next, or one thread would get all of the sky.
    let strip: u32 = (id.y + x / PANEL_COLUMNS) % workgroups.y;
    let ends: vec2<u32> = (strip + vec2(0u, 1u)) * STRIPS_PER_INVOCATION * STRIP_ROWS;
    let rows: vec2<i32> = vec2<i32>(min(ends, vec2(frame.size.y)));
    let sight: Sight = sight_of(x);
    let lighting: Lighting = lighting_of(x / TILE_SIZE, SURFACE_LIGHTS, 0u);
    let lights: ColumnLights = ColumnLights(lighting, frame.tile_count.x, frame.light_count);
    let start: u32 = column_start(x);

    var y: i32 = rows.x;
    let first: u32 = first_slot(x, ends.x / TILE_SIZE);
    for (var slot: u32 = first; y < rows.y && slot < MAX_SPANS; slot++) {
        let span: Span = span_at(x, slot);
        let end: i32 = clamp(i32(span.bottom), y, rows.y);
        let brush: Brush = brush_for(sight, span, lighting, start);
        if HAS_LIQUID {
            // `terrain_liquid.wgsl` draws these rows.
            y = select(y, end, is_liquid(span));
        }
        if IS_LIT {
            paint_lit_rows(sight, span, brush, lights, vec2(y, end));
        } else {
            paint_rows(brush, NO_LIGHT, vec2(y, end));
        }
        y = end;
        if y >= rows.y {
            break;
        }
    }
}

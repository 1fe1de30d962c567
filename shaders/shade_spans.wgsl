// Colours every pixel from the spans of its column: texture, then light, then fog. One invocation
// takes a short strip of one column.
//
// Where a span ends part of the way down a pixel, the two spans share that pixel by area. That is
// all the antialiasing that the top and the foot of a wall need.
//
// Light is found for the place in the world that a row shows. Rows whose places are close together
// share that work, and blend between the results: `light_step` says how many. With IS_HDR the light
// has been found already, and is read from the light buffer.
//
// Includes: grid, spans, surface, atlas, paint, shadows, lighting, lit_surface

override FINDS_LIGHT: bool = IS_LIT & !IS_HDR;

@group(0) @binding(25) var world: texture_storage_2d<r32uint, write>;

// All that colouring one span of one column takes, apart from its light. It stays in registers
// throughout, so it is kept small: the fewer a pass needs, the more of it a GPU runs at once.
struct Brush {
    x: u32,
    surface: Surface,
    paint: Paint,
    filtering: Filtering,
    side: u32,
    lit_rows: vec2<f32>,  // the first and the last pixel whose centre the span has
}

// How far an invocation has come down its strip.
struct Progress {
    row: f32,           // a fraction while it is within a pixel
    colour: vec3<f32>,  // the colour so far, from the part of that pixel above `row`
}

fn shade(brush: Brush, lighting: Lighting, light: vec3<f32>, row: f32) -> vec3<f32> {
    let point: SurfacePoint = point_on(brush.surface, row);
    if IS_HDR {
        let lit_row: i32 = i32(min(max(row, brush.lit_rows.x), brush.lit_rows.y));
        return shade_lit(brush.x, brush.side, brush.paint, point, lighting, row, lit_row);
    }
    let colour: vec4<f32> = sample_paint(brush.paint, brush.filtering, point);
    let fog: f32 = select(point.depth * lighting.fog_density, 0.0, brush.paint.is_backdrop);
    return as_seen(lighting, colour, 1.0, light, fog);
}

// Shades the rows from `start` down to `end`, and stores each pixel that is then complete.
fn shade_rows(
    brush: Brush,
    lighting: Lighting,
    light: LightRamp,
    start: Progress,
    end: f32,
) -> Progress {
    var now: Progress = start;
    loop {
        let y: f32 = floor(now.row);
        let bottom: f32 = min(y + 1.0, end);
        let middle: f32 = (now.row + bottom) / 2.0;
        now.colour += (bottom - now.row) * shade(brush, lighting, light_on(light, middle), middle);
        if bottom == y + 1.0 {
            let colour: u32 = pack_pixel(now.colour * lighting.exposure);
            textureStore(world, vec2(i32(brush.x), i32(y)), vec4(colour));
            now.colour = vec3(0.0);
        }
        now.row = bottom;
        continuing {
            break if now.row >= end;
        }
    }
    return now;
}

// Passes over rows of liquid. A pixel that it has only a part of is stored with that part black,
// for `shade_liquid.wgsl` to add to.
fn leave_rows(x: u32, lighting: Lighting, start: Progress, end: f32) -> Progress {
    let y: f32 = floor(start.row);
    if end < y + 1.0 {
        return Progress(end, start.colour);
    }
    textureStore(world, vec2(i32(x), i32(y)), vec4(pack_pixel(start.colour * lighting.exposure)));
    return Progress(end, vec3(0.0));
}

fn light_in_row(sight: Sight, span: Span, brush: Brush, lighting: Lighting, row: f32) -> vec3<f32> {
    let point: vec3<f32> = place_on(sight, brush.surface, row);
    let normal: vec3<f32> = normal_of(span);
    let light: vec3<f32> = light_at(lighting, point, normal);
    return select(light * corner_shade(lighting, point, normal), vec3(1.0), is_backdrop(span));
}

// Shades what one span has of a strip. `rows` are all that the span has of the strip's tile, so
// that every strip there agrees on where the light is found.
fn shade_span(
    sight: Sight,
    span: Span,
    brush: Brush,
    lighting: Lighting,
    rows: vec2<f32>,
    start: Progress,
    end: f32,
) -> Progress {
    if HAS_LIQUID {
        if is_liquid(span) {
            return leave_rows(sight.x, lighting, start, end);
        }
    }
    if !FINDS_LIGHT {
        return shade_rows(brush, lighting, NO_LIGHT, start, end);
    }
    let spacing: f32 = light_step(sight, brush.surface, rows);
    let step: f32 = select(spacing, f32(TILE_SIZE), brush.paint.is_backdrop);
    var now: Progress = start;
    var above: f32 = max(floor(now.row / step) * step, rows.x);
    var light_above: vec3<f32> = light_in_row(sight, span, brush, lighting, above);
    loop {
        let below: f32 = min((floor(above / step) + 1.0) * step, rows.y);
        let light_below: vec3<f32> = light_in_row(sight, span, brush, lighting, below);
        let light: LightRamp = light_ramp(above, light_above, below, light_below);
        now = shade_rows(brush, lighting, light, now, min(below, end));
        above = below;
        light_above = light_below;
        continuing {
            break if now.row >= end;
        }
    }
    return now;
}

@compute @workgroup_size(TILE_SIZE, STRIPS_PER_WORKGROUP)
fn shade_spans(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(workgroup_id) workgroup: vec3<u32>,
) {
    // Invocations past the right edge draw the last column again, which does no harm.
    let sight: Sight = sight_of(min(id.x, frame.size.x - 1u));
    let strip: vec2<f32> = vec2<f32>(strip_rows(id.y));
    let tile: vec2<u32> = tile_of_workgroup(workgroup);
    let tile_rows: vec2<f32> = vec2<f32>((tile.y + vec2(0u, 1u)) * TILE_SIZE);
    let light_count: u32 = tiles[tile_index(tile)].surface_light_count;
    let lighting: Lighting = lighting_of(tile_index(tile), SURFACE_LIGHTS, light_count);
    let filtering: Filtering = crisp_filtering();

    var now: Progress = Progress(strip.x, vec3(0.0));
    var slot: u32 = first_slot(sight.x, tile.y);
    var top: f32 = tile_rows.x;
    loop {
        let span: Span = span_at(sight.x, slot);
        let rows: vec2<f32> = vec2(top, min(span.bottom, tile_rows.y));
        if rows.y > now.row {
            let brush: Brush = Brush(
                sight.x,
                surface_of(sight, span),
                paint_of(span),
                filtering,
                side_of(span),
                max(ceil(vec2(top, span.bottom) - 0.5) - vec2(0.0, 1.0), vec2(0.0)),
            );
            now = shade_span(sight, span, brush, lighting, rows, now, min(rows.y, strip.y));
        }
        top = rows.y;
        slot++;
        continuing {
            break if now.row >= strip.y || slot >= MAX_SPANS;
        }
    }
}

// Fills the light buffer with the ambient light and the lamps. One invocation takes a short strip
// of one column.
//
// Rows whose places are close together share the work, and blend between the results: `light_step`
// says how many.
//
// Includes: grid, spans, surface, shadows, lighting, light_buffer

// Under a sun, this share of the ambient light comes from overhead, and so shows a wall's relief.
const SKY_LIGHT: f32 = 0.35;
// Sunlit things throw this share of the sun back on the walls that face away from it.
const BOUNCE: f32 = 0.15;

@group(0) @binding(45) var light_colours: texture_storage_2d<r32uint, write>;
@group(0) @binding(46) var light_ways: texture_storage_2d<r32uint, write>;

fn light_in_row(sight: Sight, span: Span, lighting: Lighting, row: f32) -> Incident {
    if is_backdrop(span) {
        return Incident(lighting.ambient, vec3(0.0));
    }
    let point: vec3<f32> = place_on(sight, surface_of(sight, span), row);
    let normal: vec3<f32> = normal_of(span);
    var light: Incident = incident_at(lighting, point, normal);
    if HAS_SUN {
        let all: f32 = max(dot(light.colour, vec3(1.0)), 1e-6);
        light.way.z += SKY_LIGHT * dot(lighting.ambient, vec3(1.0)) / all;
        let turned_away: f32 = saturate(-dot(normal.xy, atmosphere.to_sun.xy));
        // It takes no account of roofs, so it is held down in a room that is meant to be dark.
        light.colour += min(atmosphere.sun_colour * BOUNCE, lighting.ambient / 3.0) * turned_away;
    }
    return Incident(light.colour * corner_shade(lighting, point, normal), light.way);
}

// Lights the rows `own` of a span. `rows` are all that the span has of the strip's tile, so that
// every strip there agrees on where the light is found.
fn light_span(sight: Sight, span: Span, lighting: Lighting, rows: vec2<f32>, own: vec2<u32>) {
    let step: f32 = light_step(sight, surface_of(sight, span), rows);
    var y: u32 = own.x;
    var above: f32 = max(floor(f32(y) / step) * step, rows.x);
    var upper: Incident = light_in_row(sight, span, lighting, above);
    while y < own.y {
        let below: f32 = min((floor(above / step) + 1.0) * step, rows.y);
        let lower: Incident = light_in_row(sight, span, lighting, below);
        for (; y < own.y && f32(y) + 0.5 <= below; y++) {
            let share: f32 = (f32(y) + 0.5 - above) / max(below - above, 1e-3);
            let colour: vec3<f32> = mix(upper.colour, lower.colour, share);
            let way: Way = Way(mix(upper.way, lower.way, share), 0.0);
            textureStore(light_colours, vec2(sight.x, y), vec4(pack_light(colour)));
            textureStore(light_ways, vec2(sight.x, y), vec4(pack_way(way)));
        }
        above = below;
        upper = lower;
    }
}

@compute @workgroup_size(TILE_SIZE, STRIPS_PER_WORKGROUP)
fn light_spans(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(workgroup_id) workgroup: vec3<u32>,
) {
    let sight: Sight = sight_of(min(id.x, frame.size.x - 1u));
    let strip: vec2<u32> = strip_rows(id.y);
    let tile: vec2<u32> = tile_of_workgroup(workgroup);
    let light_count: u32 = tiles[tile_index(tile)].surface_light_count;
    let lighting: Lighting = lighting_of(tile_index(tile), SURFACE_LIGHTS, light_count);

    var slot: u32 = first_slot(sight.x, tile.y);
    var top: f32 = f32(tile.y * TILE_SIZE);
    while top < f32(strip.y) && slot < MAX_SPANS {
        let span: Span = span_at(sight.x, slot);
        let rows: vec2<f32> = vec2(top, min(span.bottom, f32((tile.y + 1u) * TILE_SIZE)));
        let own: vec2<u32> = clamp(first_rows(rows), strip.xx, strip.yy);
        if own.x < own.y {
            light_span(sight, span, lighting, rows, own);
        }
        top = rows.y;
        slot++;
    }
}

// Notes in the light buffer how much of the sun each pixel sees. One invocation takes a short strip
// of one column.
//
// Includes: spans, light_buffer, sun

@group(0) @binding(46) var light_ways: texture_storage_2d<r32uint, read_write>;

// A blend of the nine nearest beams by a quadratic B-spline, which rounds off the steps in a slanted
// edge.
fn sun_seen_smoothly(beam: Beam) -> f32 {
    let middle: vec2<i32> = vec2<i32>(beam.texel);
    let off: vec2<f32> = fract(beam.texel) - 0.5;
    let before: vec2<f32> = (0.5 - off) * (0.5 - off) / 2.0;
    let after: vec2<f32> = (0.5 + off) * (0.5 + off) / 2.0;
    let across: vec3<f32> = vec3(before.x, 1.0 - before.x - after.x, after.x);
    var rows: vec3<f32>;
    for (var row: i32 = 0; row < 3; row++) {
        let at: vec2<i32> = middle + vec2(0, row - 1);
        let left: f32 = is_reached(beam, at - vec2(1, 0));
        let right: f32 = is_reached(beam, at + vec2(1, 0));
        rows[row] = dot(across, vec3(left, is_reached(beam, at), right));
    }
    return dot(rows, vec3(before.y, 1.0 - before.y - after.y, after.y));
}

@compute @workgroup_size(TILE_SIZE, STRIPS_PER_WORKGROUP)
fn sunlight(@builtin(global_invocation_id) id: vec3<u32>) {
    let strip: vec2<u32> = strip_rows(id.y);
    if id.x >= frame.size.x {
        return;
    }
    let sight: Sight = sight_of(id.x);
    var slot: u32 = first_slot(id.x, strip.x / TILE_SIZE);
    for (var y: u32 = strip.x; y < strip.y; y++) {
        let spot: Spot = spot_in_row(sight, &slot, y);
        if spot.takes_light && dot(spot.normal, atmosphere.to_sun) > 0.0 {
            let beam: Beam = beam_through(spot.point, spot.normal);
            var seen: f32;
            if IS_HIGH {
                seen = sun_seen_smoothly(beam);
            } else {
                seen = sun_seen(beam);
            }
            let way: u32 = textureLoad(light_ways, vec2(id.x, y)).x;
            textureStore(light_ways, vec2(id.x, y), vec4(with_sun(way, seen)));
        }
    }
}

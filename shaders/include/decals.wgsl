// Changing the light buffer within a few rectangles of the picture. It needs `spans.wgsl`.
//
// The pass supplies `decal_count`, `covered_by` and `apply_decal`. Its decals are sorted from left
// to right.
//
// Includes: hdr, light_buffer

const MAX_DECALS: u32 = 256u;

@group(0) @binding(45) var light_colours: texture_storage_2d<r32uint, read_write>;
@group(0) @binding(46) var light_ways: texture_storage_2d<r32uint, read_write>;

// The part of the light buffer that a decal can change.
struct Falling {
    colour: vec3<f32>,
    sun: f32,
}

fn touches(covered: vec4<u32>, x: u32, rows: vec2<u32>) -> bool {
    return x >= covered.x && x < covered.z && rows.y > covered.y && rows.x < covered.w;
}

fn apply_decals(x: u32, strip: vec2<u32>) {
    // One quick look through them all finds the few that each row has to try.
    var tried: vec2<u32> = vec2(MAX_DECALS, 0u);
    for (var index: u32 = 0u; index < decal_count(); index++) {
        if touches(covered_by(index), x, strip) {
            tried = vec2(min(tried.x, index), index + 1u);
        }
    }
    if tried.y == 0u {
        return;
    }
    let sight: Sight = sight_of(x);
    var slot: u32 = first_slot(x, strip.x / TILE_SIZE);
    for (var y: u32 = strip.x; y < strip.y; y++) {
        let spot: Spot = spot_in_row(sight, &slot, y);
        let way: u32 = textureLoad(light_ways, vec2(x, y)).x;
        let colour: vec3<f32> = unpack_light(textureLoad(light_colours, vec2(x, y)).x);
        let untouched: Falling = Falling(colour, unpack_colour(way).a);
        var light: Falling = untouched;
        for (var index: u32 = tried.x; index < tried.y && spot.takes_light; index++) {
            if touches(covered_by(index), x, vec2(y, y + 1u)) {
                light = apply_decal(index, spot, untouched, light);
            }
        }
        if any(light.colour != colour) || light.sun != untouched.sun {
            textureStore(light_colours, vec2(x, y), vec4(pack_light(light.colour)));
            textureStore(light_ways, vec2(x, y), vec4(with_sun(way, light.sun)));
        }
    }
}

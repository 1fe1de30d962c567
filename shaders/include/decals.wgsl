// Changing the light buffer within a few rectangles of the picture. It needs `spans.wgsl`.
//
// The pass supplies `decal_count`, `covered_by`, `may_reach` and `apply_decal`.
//
// Includes: hdr, light_buffer

const MAX_DECALS: u32 = 128u;

@group(0) @binding(45) var light_colours: texture_storage_2d<r32uint, read_write>;
@group(0) @binding(46) var light_ways: texture_storage_2d<r32uint, read_write>;

// The part of the light buffer that a decal can change.
struct Falling {
    colour: vec3<f32>,
    sun: f32,
}

// A place seen from above, as its way towards the sun and across. Without a sun that is east and
// south.
fn in_sun_axes(place: vec2<f32>) -> vec2<f32> {
    let slant: f32 = length(atmosphere.sun_slant);
    let towards: vec2<f32> = select(atmosphere.sun_slant / slant, vec2(1.0, 0.0), slant < 1e-3);
    return vec2(dot(place, towards), dot(place, right_of(towards)));
}

// The lowest and the highest corner of all that a strip shows, in the sun's axes.
fn ground_of(sight: Sight, strip: vec2<u32>) -> vec4<f32> {
    var ground: vec4<f32> = vec4(FAR, FAR, -FAR, -FAR);
    var slot: u32 = first_slot(sight.x, strip.x / TILE_SIZE);
    for (var y: u32 = strip.x; y < strip.y; y++) {
        let spot: Spot = spot_in_row(sight, &slot, y);
        if spot.takes_light {
            let place: vec2<f32> = in_sun_axes(spot.point.xy);
            ground = vec4(min(ground.xy, place), max(ground.zw, place));
        }
    }
    return ground;
}

// A bit for each decal that can change a strip.
fn decals_on(sight: Sight, strip: vec2<u32>) -> vec4<u32> {
    let ground: vec4<f32> = ground_of(sight, strip);
    var found: vec4<u32> = vec4(0u);
    for (var index: u32 = 0u; index < decal_count(); index++) {
        let covered: vec4<u32> = covered_by(index);
        let is_after: bool = all(vec2(sight.x + 1u, strip.y) > covered.xy);
        if is_after && all(vec2(sight.x, strip.x) < covered.zw) && may_reach(index, ground) {
            found |= vec4<u32>(vec4(index / 32u) == vec4(0u, 1u, 2u, 3u)) << vec4(index % 32u);
        }
    }
    return found;
}

fn apply_decals(x: u32, strip: vec2<u32>) {
    if x >= frame.size.x {
        return;
    }
    let sight: Sight = sight_of(x);
    let found: vec4<u32> = decals_on(sight, strip);
    var slot: u32 = first_slot(x, strip.x / TILE_SIZE);
    for (var y: u32 = strip.x; y < strip.y && any(found != vec4(0u)); y++) {
        let spot: Spot = spot_in_row(sight, &slot, y);
        let way: u32 = textureLoad(light_ways, vec2(x, y)).x;
        let colour: vec3<f32> = unpack_light(textureLoad(light_colours, vec2(x, y)).x);
        let untouched: Falling = Falling(colour, unpack_colour(way).a);
        var light: Falling = untouched;
        var left: vec4<u32> = select(vec4(0u), found, spot.takes_light);
        while any(left != vec4(0u)) {
            // An empty word gives the highest number.
            let firsts: vec4<u32> = firstTrailingBit(left) | vec4(0u, 32u, 64u, 96u);
            let index: u32 = min(min(firsts.x, firsts.y), min(firsts.z, firsts.w));
            left &= left - vec4<u32>(firsts == vec4(index));
            light = apply_decal(index, spot, untouched, light);
        }
        if any(light.colour != colour) || light.sun != untouched.sun {
            textureStore(light_colours, vec2(x, y), vec4(pack_light(light.colour)));
            textureStore(light_ways, vec2(x, y), vec4(with_sun(way, light.sun)));
        }
    }
}

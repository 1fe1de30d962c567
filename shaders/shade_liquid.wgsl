// Colours the pixels that show liquid, which `shade_spans.wgsl` has left black. One invocation
// takes a short strip of one column.
//
// Each is a blend of the liquid's own texture and its reflection, both moved by the ripples, with
// the glints of lights on top.
//
// Includes: grid, spans, surface, atlas, paint, shadows, lighting, waves, light_buffer

@group(0) @binding(25) var world: texture_storage_2d<r32uint, read_write>;
@group(0) @binding(27) var reflections: texture_2d<f32>;
@group(0) @binding(45) var light_colours: texture_2d<u32>;
@group(0) @binding(46) var light_ways: texture_2d<u32>;

// The mean square of the slopes that are finer than any wave. It gives a glint its least size.
const GLINT_SPREAD: f32 = 0.0007;
const GLINT_GAIN: f32 = 9.0;
// Most sunlight goes down into a liquid, and only this share shows its colour.
const SUN_SCATTERED: f32 = 0.4;
// How many cells a molten liquid flows each way in a period.
const FLOW: vec2<f32> = vec2(7.0, 4.0);

// The still reflection at a place in the picture, multiplied by how much of it is liquid. The
// shadow maps' sampler is a plain bilinear one, and serves here too.
fn still_reflection(place: vec2<f32>) -> vec4<f32> {
    let inside: vec2<f32> = clamp(place, vec2(0.5), vec2<f32>(frame.size) - 0.5);
    let at: vec2<f32> = mix(floor(inside) + 0.5, inside, frame.softness);
    let size: vec2<f32> = vec2<f32>(textureDimensions(reflections));
    return textureSampleLevel(reflections, shadow_sampler, at / size, 0.0);
}

fn rippled_reflection(pixel: vec2<f32>, wobble: vec2<f32>, blur: f32) -> vec3<f32> {
    var sum: vec4<f32> = vec4(0.0);
    for (var tap: f32 = -1.5; tap < 2.0; tap += 1.0) {
        sum += still_reflection(pixel + wobble + vec2(0.25 * frame.softness, blur) * tap);
    }
    // Near a bank the ripples can point at dry land, and then a shorter way has to do.
    if sum.a < 1.0 {
        sum += (1.0 - sum.a) * still_reflection(pixel + wobble / 2.0);
        sum += (1.0 - sum.a) * still_reflection(pixel);
    }
    return sum.rgb / max(sum.a, 1e-3);
}

// The light that falls on a point of the liquid, and what of it glints towards the eye.
struct LiquidLight {
    falling: vec3<f32>,
    glint: vec3<f32>,
}

// The share of a light in the direction `way` that the ripples send to the eye.
fn glinting(way: vec3<f32>, to_eye: vec3<f32>, ripple: Ripple, sharpness: f32) -> f32 {
    let halfway: vec3<f32> = to_eye + way * inverseSqrt(dot(way, way) + 1e-6);
    // This is how far the slope is from the one that would show the light.
    let miss: vec2<f32> = ripple.slope + halfway.xy / max(halfway.z, 1e-3);
    return exp2(-dot(miss, miss) * sharpness);
}

fn light_on_liquid(
    lighting: Lighting,
    pixel: vec2<i32>,
    point: vec3<f32>,
    to_eye: vec3<f32>,
    ripple: Ripple,
) -> LiquidLight {
    const UPWARDS: vec3<f32> = vec3(0.0, 0.0, 1.0);
    let receiver: Receiver = receiver_at(lighting, point, UPWARDS);
    // Waves that have faded out widen a glint and dim it, so far ones do not sparkle.
    let sharpness: f32 = 1.0 / (GLINT_SPREAD + ripple.lost);
    var total: LiquidLight = LiquidLight(lighting.ambient, vec3(0.0));
    for (var listed: u32 = 0u; listed < lighting.count; listed++) {
        let arriving: vec3<f32> = shine(lighting, listed, receiver);
        let way: vec3<f32> = listed_light(lighting, listed).position - point;
        total.falling += arriving;
        total.glint += arriving * glinting(way, to_eye, ripple, sharpness);
    }
    if IS_HDR {
        let seen: f32 = unpack_way(textureLoad(light_ways, pixel, 0).x).sun;
        let sun: vec3<f32> = atmosphere.sun_colour * seen;
        total.falling = unpack_light(textureLoad(light_colours, pixel, 0).x);
        total.falling += sun * (SUN_SCATTERED * sun_facing(UPWARDS));
        total.glint += sun * glinting(atmosphere.to_sun, to_eye, ripple, sharpness);
    } else {
        total.falling *= corner_shade(lighting, point, UPWARDS);
    }
    total.glint *= GLINT_GAIN * GLINT_SPREAD * sharpness;
    return total;
}

fn shade(sight: Sight, span: Span, lighting: Lighting, row: f32) -> vec3<f32> {
    let surface: Surface = level_surface(sight, span);
    let paint: Paint = paint_of(span);
    let pool: Pool = pool_of(unpack_colour(paint.colour).a);
    var point: SurfacePoint = point_on(surface, row);
    let probe: Probe = probe_at(pool, sight, point);
    var ripple: Ripple = swell(probe);
    if !pool.is_molten {
        ripple = add_chop(ripple, probe);
    }
    if IS_HDR {
        // The crust is carried along, and is squeezed and stretched as it goes.
        let carried: vec2<f32> = 2.0 * ripple.sway * REFRACTION - FLOW * pool.time;
        point.uv += select(vec2(0.0), carried, pool.is_molten);
    }
    point.uv = fract(point.uv + ripple.sway * REFRACTION);
    let texel: vec4<f32> = sample_paint(paint, crisp_filtering(), point);
    let to_eye: vec3<f32> = normalize(vec3(-sight.ray, descent_at(sight, row)));
    let share: f32 = reflectance(pool, ripple, to_eye) * (1.0 - texel.a);

    var light: LiquidLight = LiquidLight(vec3(1.0), vec3(0.0));
    if IS_LIT {
        let pixel: vec2<i32> = vec2(i32(sight.x), i32(row));
        light = light_on_liquid(lighting, pixel, place_on(sight, surface, row), to_eye, ripple);
    }
    let fog: f32 = min(point.depth * lighting.fog_density, 1.0);
    let shaded: vec4<f32> = vec4(texel.rgb * relief_of(ripple), texel.a);
    let own: vec3<f32> = as_seen(lighting, shaded, 1.0, light.falling, fog);

    // Waves that have faded out draw the reflection out into streaks, as they do on a lake.
    let blur: f32 = sqrt(ripple.lost) * WOBBLE.y / 2.0 / ((point.depth + 2.0) * sight.pixel);
    let pixel: vec2<f32> = vec2(f32(sight.x), floor(row)) + 0.5;
    let wobble: vec2<f32> = wobble_of(sight, ripple, point.depth);
    let reflected: vec3<f32> = rippled_reflection(pixel, wobble, blur);
    let glint: vec3<f32> = light.glint * (share * (1.0 - fog));
    let most: f32 = select(1.0, MOST_LIGHT, IS_HDR);
    return min(with_reflection(own, reflected, share) + glint, vec3(most));
}

@compute @workgroup_size(TILE_SIZE, STRIPS_PER_WORKGROUP)
fn shade_liquid(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(workgroup_id) workgroup: vec3<u32>,
) {
    let tile: vec2<u32> = tile_of_workgroup(workgroup);
    if id.x >= frame.size.x || !has_liquid_in(id.x, tile.y) {
        return;
    }
    let light_count: u32 = tiles[tile_index(tile)].surface_light_count;
    let lighting: Lighting = lighting_of(tile_index(tile), SURFACE_LIGHTS, light_count);
    let sight: Sight = sight_of(id.x);
    let strip: vec2<f32> = vec2<f32>(strip_rows(id.y));

    var slot: u32 = first_slot(id.x, tile.y);
    var row: f32 = strip.x;
    // The liquid's part of the pixel so far, and last the share of the pixel that it has.
    var sum: vec4<f32> = vec4(0.0);
    while row < strip.y {
        let span: Span = span_at(id.x, slot);
        let y: f32 = floor(row);
        let bottom: f32 = clamp(span.bottom, row, y + 1.0);
        if is_liquid(span) && bottom > row {
            sum += (bottom - row) * vec4(shade(sight, span, lighting, (row + bottom) / 2.0), 1.0);
        }
        if bottom == y + 1.0 && sum.a > 0.0 {
            let at: vec2<u32> = vec2(id.x, u32(y));
            var colour: vec3<f32> = sum.rgb * lighting.exposure;
            if sum.a < 1.0 {
                colour += unpack_pixel(textureLoad(world, at).x);
            }
            textureStore(world, at, vec4(pack_pixel(colour)));
            sum = vec4(0.0);
        }
        slot += u32(span.bottom <= bottom);
        row = bottom;
    }
}

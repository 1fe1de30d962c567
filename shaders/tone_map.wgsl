// Turns the world's light into bytes, in place: it adds the bloom, bends what is too bright towards
// white, and dithers. One invocation takes a short strip of one column.
//
// Includes: hdr, bloom

// Colours are left as they are up to this brightness.
const KNEE: f32 = 0.65;
// The share of a bright colour's hue that is kept. The rest goes pale, as a flame's core does.
const HUE_KEPT: f32 = 0.55;

@group(0) @binding(25) var world: texture_storage_2d<r32uint, read_write>;
@group(0) @binding(49) var bloom: texture_2d<f32>;

// A curve that leaves the straight line smoothly at the knee, and comes ever closer to 1.
fn shoulder(light: vec3<f32>) -> vec3<f32> {
    let past: vec3<f32> = max(light - KNEE, vec3(0.0)) / (1.0 - KNEE);
    return min(light, vec3(KNEE)) + (1.0 - KNEE) * past * inverseSqrt(1.0 + past * past);
}

fn tone_mapped(light: vec3<f32>) -> vec3<f32> {
    let level: f32 = max(brightest(light), 1e-6);
    return mix(shoulder(light), light * (shoulder(vec3(level)).x / level), HUE_KEPT);
}

// From 0 to 1, and evenly spread over any few neighbouring pixels. The two steps are the inverse
// powers of the plastic number, which is to a plane what the golden ratio is to a line.
fn dither(pixel: vec2<u32>) -> f32 {
    return f32((pixel.x * 0xc13fa9a9u + pixel.y * 0x91e10da6u) >> 16u) / 65536.0;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn tone_map(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= frame.size.x {
        return;
    }
    for (var y: u32 = id.y * STRIP_ROWS; y < min((id.y + 1u) * STRIP_ROWS, frame.size.y); y++) {
        let at: vec2<u32> = vec2(id.x, y);
        let own: vec3<f32> = unpack_light(textureLoad(world, at).x);
        let glow: vec3<f32> = read_bloom(bloom, 0.0, (vec2<f32>(at) + 0.5) / f32(bloom_scale()));
        let colour: vec3<f32> = tone_mapped(sqrt(own * own + glow));
        textureStore(world, at, vec4(pack_colour(vec4(colour + (dither(at) - 0.5) / 256.0, 1.0))));
    }
}

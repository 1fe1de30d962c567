// Light and fog on a texel. The pass declares `light_samples`, which `light.wgsl` has filled.

// The receivers of a depth sample.
const ON_FLOOR: u32 = 0u;
const ON_CEILING: u32 = 1u;
const ON_UPRIGHT: u32 = 2u;

// Two rows of the light samples, and how much of the second to take.
struct LightBlend {
    rows: vec2<u32>,
    weight: f32,
}

// `row` is the wall's row of the column buffer.
fn light_on_wall(row: u32, height: f32) -> LightBlend {
    let steps: f32 = f32(WALL_SAMPLES * 3u - 1u);
    let lower: f32 = clamp(floor(height * steps), 0.0, steps - 1.0);
    return LightBlend(row * WALL_SAMPLES * 3u + u32(lower) + vec2(0u, 1u), height * steps - lower);
}

fn light_at_depth(view: Frame, receiver: u32, depth: f32, wall_depth: f32) -> LightBlend {
    // The farthest sample was pulled forward to the foot of the wall.
    let at_wall: f32 = sample_at_depth(wall_depth);
    let at: f32 = max(sample_at_depth(max(depth, view.nearest_lit)), at_wall);
    let farther: f32 = max(floor(at), at_wall);
    let row: u32 = (2u * WALL_SAMPLES + u32(at)) * 3u + receiver;
    return LightBlend(row + vec2(0u, 3u), (at - farther) / (floor(at) + 1.0 - farther));
}

fn unpack_light(packed: u32) -> vec3<f32> {
    return vec3<f32>(vec3<i32>((vec3(packed) >> vec3(0u, 10u, 20u)) & vec3(1023u))) / 256.0;
}

fn read_light(view: Frame, blend: LightBlend, x: u32) -> vec3<f32> {
    if !IS_LIT {
        return vec3(1.0);
    }
    let first: vec3<f32> = unpack_light(light_samples[column_index(view, blend.rows.x, x)]);
    let second: vec3<f32> = unpack_light(light_samples[column_index(view, blend.rows.y, x)]);
    return mix(first, second, saturate(blend.weight));
}

// The texel's colour as the camera sees it, still multiplied by its coverage.
fn seen_colour(view: Frame, texel: Texel, light: vec3<f32>, depth: f32) -> vec3<f32> {
    var colour: vec3<f32> = texel.colour.rgb;
    if IS_LIT {
        colour = min(colour * mix(light, vec3(1.0), texel.glow), vec3(texel.colour.a));
    }
    if HAS_FOG {
        let fog: vec3<f32> = unpack4x8unorm(view.fog_colour).rgb * texel.colour.a;
        colour = mix(colour, fog, saturate(depth / view.fog_distance));
    }
    return colour;
}

// Light, fog and sky. It needs `texels.wgsl`.

// The samples from `light.wgsl`. `wall_light` has a column for each of the picture's, and
// `depth_light` has one for every LIGHT_COLUMNS.
@group(0) @binding(15) var wall_light: texture_storage_2d<r32uint, read>;
@group(0) @binding(16) var depth_light: texture_storage_2d<r32uint, read>;

// The receivers of a depth sample.
const ON_FLOOR: u32 = 0u;
const ON_CEILING: u32 = 1u;
const ON_UPRIGHT: u32 = 2u;

fn mix_light(first: u32, second: u32, weight: f32) -> vec3<f32> {
    let shifts: vec3<u32> = vec3(0u, 10u, 20u);
    let a: vec3<f32> = vec3<f32>(vec3<i32>((vec3(first) >> shifts) & vec3(1023u)));
    let b: vec3<f32> = vec3<f32>(vec3<i32>((vec3(second) >> shifts) & vec3(1023u)));
    return (a + (b - a) * weight) * (1.0 / 256.0);
}

// The light at a height on a column's wall. `row` is the wall's row of the column buffer. The
// light's slope carries on past its ends.
fn light_on_wall(x: u32, row: u32, height: f32) -> vec3<f32> {
    if !IS_LIT {
        return vec3(1.0);
    }
    let steps: f32 = height * f32(WALL_SAMPLES - 1u);
    let lower: u32 = index_below(steps, WALL_SAMPLES - 1u);
    let at: vec2<u32> = vec2(x, row * WALL_SAMPLES + lower);
    let above: u32 = textureLoad(wall_light, at + vec2(0u, 1u)).x;
    return mix_light(textureLoad(wall_light, at).x, above, steps - f32(i32(lower)));
}

// The light at the sampled column at or before `x`, and its change from one column to the next.
fn light_across(view: Frame, x: u32, receiver: u32, depth: f32) -> mat2x3<f32> {
    if !IS_LIT {
        return mat2x3(vec3(1.0), vec3(0.0));
    }
    let sample: f32 = sample_at_depth(max(depth, view.nearest_lit));
    let at: vec2<u32> = vec2(x / LIGHT_COLUMNS, 3u * index_below(sample, DEPTH_SAMPLES) + receiver);
    let left: vec3<f32> = mix_light(
        textureLoad(depth_light, at).x,
        textureLoad(depth_light, at + vec2(0u, 3u)).x,
        fract(sample),
    );
    let right: vec3<f32> = mix_light(
        textureLoad(depth_light, at + vec2(1u, 0u)).x,
        textureLoad(depth_light, at + vec2(1u, 3u)).x,
        fract(sample),
    );
    return mat2x3(left, (right - left) * (1.0 / f32(LIGHT_COLUMNS)));
}

fn light_at_depth(view: Frame, x: u32, receiver: u32, depth: f32) -> vec3<f32> {
    return light_across(view, x, receiver, depth) * vec2(1.0, f32(i32(x % LIGHT_COLUMNS)));
}

// How much of a colour the fog leaves.
fn clarity(view: Frame, depth: f32) -> f32 {
    return select(1.0, max(1.0 - depth / view.fog_distance, 0.0), HAS_FOG);
}

// A smoothed texel as the camera sees it, from 0 to 1 and still multiplied by its coverage.
fn as_seen(view: Frame, texel: vec4<f32>, glow: f32, light: vec3<f32>, depth: f32) -> vec3<f32> {
    let lit: vec3<f32> = texel.rgb * select(vec3(1.0), mix(light, vec3(1.0), glow), IS_LIT);
    let fog: vec3<f32> = channels(view.fog_colour) * (texel.a / 255.0);
    return clamp(mix(fog, lit, clarity(view, depth)), vec3(0.0), texel.aaa);
}

// The sky's `u` in the direction of a ray. North is in the middle of the panorama.
fn sky_u(ray: vec2<f32>) -> f32 {
    if !HAS_SKY {
        return 0.0;
    }
    return 0.5 + atan2(ray.x, -ray.y) / TAU;
}

// At `above` rows over the horizon, the sky's `v` is `run / (run + above)`. That is close to the
// angle from the zenith as a part of a right angle, and much cheaper.
fn sky_run(view: Frame, ray: vec2<f32>) -> f32 {
    return 1.2 * view.focal_length * length(ray);
}

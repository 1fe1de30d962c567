// How much of the sun or the moon a point can see.
//
// A sunbeam is known by its *foot*: where it would reach level 0. The sun's map holds, for each
// beam, the height at which something stops it. So a point is lit if it is at or above that height.
// There are three maps round the camera, one below another, and each covers four times as far.

const SUN_MAP_SIZE: u32 = 1024u;
const SUN_MAPS: u32 = 3u;
// The texels to a cell in the finest map.
const SUN_DETAIL: f32 = 48.0;
// A surface is lit by a beam that stops this little above it.
const SUN_BIAS: f32 = 0.01;

@group(0) @binding(43) var sun_map: texture_2d<u32>;

// Where a point is in the sun's maps.
struct Beam {
    texel: vec2<f32>,
    height: f32,  // FAR beyond the last map, where all is lit
}

fn beam_through(point: vec3<f32>, normal: vec3<f32>) -> Beam {
    let foot: vec2<f32> = point.xy - atmosphere.sun_slant * point.z - atmosphere.sun_centre;
    let half: f32 = f32(SUN_MAP_SIZE / 2u);
    let reach: f32 = max(abs(foot.x), abs(foot.y)) * SUN_DETAIL / (half - 6.0);
    let map: f32 = step(1.0, reach) + step(4.0, reach);
    // A wall looks from two texels in front of itself, so that it is not in its own shadow, and as
    // far along towards the sun, so that it is not in that of a sunlit wall which it meets.
    let towards: vec2<f32> = clamp(8.0 * atmosphere.to_sun.xy, vec2(-1.0), vec2(1.0));
    let shift: vec2<f32> = 2.0 * (normal.xy + abs(normal.yx) * towards);
    let texel: vec2<f32> = foot * SUN_DETAIL * exp2(-2.0 * map) + shift + half;
    let within: vec2<f32> = clamp(texel, vec2(2.0), vec2(2.0 * half - 2.0));
    let height: f32 = select(point.z + SUN_BIAS, FAR, reach >= 16.0);
    return Beam(within + vec2(0.0, map * 2.0 * half), height);
}

fn is_reached(beam: Beam, texel: vec2<i32>) -> f32 {
    return step(bitcast<f32>(textureLoad(sun_map, texel, 0).x), beam.height);
}

// From 0 to 1, blended between the four nearest beams.
fn sun_seen(beam: Beam) -> f32 {
    let at: vec2<i32> = vec2<i32>(beam.texel - 0.5);
    let share: vec2<f32> = fract(beam.texel - 0.5);
    let upper: f32 = mix(is_reached(beam, at), is_reached(beam, at + vec2(1, 0)), share.x);
    let lower: f32 = mix(is_reached(beam, at + vec2(0, 1)), is_reached(beam, at + 1), share.x);
    return mix(upper, lower, share.y);
}

// The share of the sun's light that a surface takes. The square root is Lambert's law, in colours
// that are not linear.
fn sun_facing(normal: vec3<f32>) -> f32 {
    return sqrt(saturate(dot(normal, atmosphere.to_sun)));
}

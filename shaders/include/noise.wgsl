// Numbers that look random, and are the same on every GPU.

// Noise repeats in this many of its own units, so places can wrap round and keep their precision.
const NOISE_PERIOD: i32 = 64;

// Mixes a word's bits by multiplying and folding, twice.
fn hash(word: u32) -> u32 {
    let once: u32 = (word ^ (word >> 15u)) * 0x2c1b3c6du;
    let twice: u32 = (once ^ (once >> 12u)) * 0x297a2d39u;
    return twice ^ (twice >> 15u);
}

// Four numbers from 0 to 1.
fn random(seed: u32) -> vec4<f32> {
    return unpack_colour(hash(seed + 1u));
}

// Value noise from 0 to 1, with about one bump to a unit.
fn noise(place: vec2<f32>) -> f32 {
    let first: vec2<i32> = vec2<i32>(floor(place));
    let corners: vec4<i32> = vec4(first, first + 1) & vec4(NOISE_PERIOD - 1);
    let keys: vec4<i32> = corners.xzxz * 1597 + corners.yyww * 5171;
    let values: vec4<f32> = vec4<f32>((keys * (keys * 73 + 19) >> vec4(9u)) & vec4(255)) / 255.0;
    let eased: vec2<f32> = smoothstep(vec2(0.0), vec2(1.0), fract(place));
    let rows: vec2<f32> = mix(values.xz, values.yw, eased.x);
    return mix(rows.x, rows.y, eased.y);
}

// A place measured from the camera's cell, as a place that stays put when the camera moves. It
// wraps round where noise at a quarter of its scale does.
fn on_the_map(place: vec2<f32>) -> vec2<f32> {
    return vec2<f32>(frame.camera_cell & vec2(4 * NOISE_PERIOD - 1)) + place;
}

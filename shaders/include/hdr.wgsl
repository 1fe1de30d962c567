// Light that can be brighter than white, in one word.
//
// The three channels have nine bits each and share an exponent, as in the format RGB9E5. No storage
// texture has that format, so it is packed by hand.

const MOST_LIGHT: f32 = 64.0;
const LEAST_EXPONENT: u32 = 112u;

fn brightest(colour: vec3<f32>) -> f32 {
    return max(colour.r, max(colour.g, colour.b));
}

fn pack_light(light: vec3<f32>) -> u32 {
    let held: vec3<f32> = clamp(light, vec3(0.0), vec3(MOST_LIGHT));
    // The margin keeps a channel from rounding up to ten bits.
    let exponent: u32 = bitcast<u32>(max(brightest(held), 1.0 / 4096.0) * (513.0 / 512.0)) >> 23u;
    let scale: f32 = bitcast<f32>((262u - exponent) << 23u);
    let steps: vec3<u32> = vec3<u32>(vec3<i32>(held * scale + 0.5));
    return steps.r | (steps.g << 9u) | (steps.b << 18u) | ((exponent - LEAST_EXPONENT) << 27u);
}

fn unpack_light(packed: u32) -> vec3<f32> {
    let steps: vec3<u32> = (vec3(packed) >> vec3(0u, 9u, 18u)) & vec3(511u);
    let step: f32 = bitcast<f32>(((packed >> 27u) + LEAST_EXPONENT - 8u) << 23u);
    return vec3<f32>(vec3<i32>(steps)) * step;
}

// A pixel of the world. It holds light until `tone_map.wgsl` has run, or else bytes throughout.
fn pack_pixel(colour: vec3<f32>) -> u32 {
    if IS_HDR {
        return pack_light(colour);
    }
    return pack_colour(vec4(colour, 1.0));
}

fn unpack_pixel(packed: u32) -> vec3<f32> {
    if IS_HDR {
        return unpack_light(packed);
    }
    return unpack_colour(packed).rgb;
}

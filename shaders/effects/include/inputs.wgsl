// The four functions that an effect may call. They are a promise to users. Every other name here
// begins with `cub3d_`, so that it cannot clash with one of theirs.
//
// Includes: effect

// The software renderer keeps blue in a pixel's lowest byte, and the GPU renderer red.
override cub3d_is_blue_first: bool = false;

@group(0) @binding(900) var cub3d_colours: texture_2d<u32>;
@group(0) @binding(901) var cub3d_depths: texture_2d<u32>;
@group(0) @binding(902) var<uniform> cub3d_frame: cub3d_Frame;

struct cub3d_Frame {
    seconds: f32,
    exposure: f32,  // 1, or less for the last effect in a fade to black
}

// `loops.rs` has every loop in an effect count this down.
var<private> cub3d_iterations_left: i32 = 50000;

// The sky's depth. It is finite, so that sums and differences of depths are still numbers.
const cub3d_sky: f32 = 1e30;

// The shifts of red, green and blue in a pixel's word.
fn cub3d_shifts() -> vec3<u32> {
    return select(vec3(0u, 8u, 16u), vec3(16u, 8u, 0u), cub3d_is_blue_first);
}

fn cub3d_nearest(pixel: vec2<i32>) -> vec2<i32> {
    return clamp(pixel, vec2(0), picture_size() - 1);
}

fn colour_at(pixel: vec2<i32>) -> vec3<f32> {
    let word: u32 = textureLoad(cub3d_colours, cub3d_nearest(pixel), 0).x;
    return vec3<f32>(vec3<i32>((vec3(word) >> cub3d_shifts()) & vec3(255u))) / 255.0;
}

fn depth_at(pixel: vec2<i32>) -> f32 {
    let bits: u32 = textureLoad(cub3d_depths, cub3d_nearest(pixel), 0).x;
    // Positive numbers are in the same order as their bits.
    return bitcast<f32>(clamp(bits, 0u, bitcast<u32>(cub3d_sky)));
}

fn picture_size() -> vec2<i32> {
    return vec2<i32>(textureDimensions(cub3d_colours));
}

fn seconds() -> f32 {
    return cub3d_frame.seconds;
}

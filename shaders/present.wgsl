// Copies the finished picture to the window, byte for byte. A window's texture cannot always be
// written by a compute shader, so this one step draws a triangle that covers it.

// Some windows encode whatever is drawn to them as sRGB. Decoding first cancels that out.
override IS_SRGB: bool = false;

@group(0) @binding(0) var canvas: texture_2d<u32>;

@vertex
fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return vec4(vec2<f32>(vec2(index & 1u, index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn pixel(@builtin(position) at: vec4<f32>) -> @location(0) vec4<f32> {
    var colour: vec3<f32> = unpack4x8unorm(textureLoad(canvas, vec2<i32>(at.xy), 0).x).rgb;
    if IS_SRGB {
        let curved: vec3<f32> = pow((colour + 0.055) / 1.055, vec3(2.4));
        colour = select(curved, colour / 12.92, colour <= vec3(0.04045));
    }
    return vec4(colour, 1.0);
}

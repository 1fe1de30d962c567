// Calls an effect for each pixel of the picture. It reads a copy, so no pixel sees another's result.
//
// Includes: inputs

override cub3d_has_loops: bool = false;

@group(0) @binding(903) var cub3d_picture: texture_storage_2d<r32uint, write>;
// It is 1 once some pixel's loops have run out of iterations in this frame.
@group(0) @binding(904) var<storage, read_write> cub3d_has_overrun: atomic<u32>;

// After one pixel has overrun, the rest are not tried, or the frame could take minutes.
fn cub3d_guarded(pixel: vec2<i32>) -> vec3<f32> {
    if atomicLoad(&cub3d_has_overrun) == 0u {
        let colour: vec3<f32> = effect(pixel);
        if cub3d_iterations_left > 0u {
            return colour;
        }
        atomicStore(&cub3d_has_overrun, 1u);
    }
    return vec3(1.0, 0.0, 1.0);
}

@compute @workgroup_size(32, 8)
fn cub3d_apply(@builtin(global_invocation_id) id: vec3<u32>) {
    let pixel: vec2<i32> = vec2<i32>(id.xy);
    if any(pixel >= picture_size()) {
        return;
    }
    var colour: vec3<f32>;
    if cub3d_has_loops {
        colour = cub3d_guarded(pixel);
    } else {
        colour = effect(pixel);
    }
    let rounded: vec3<i32> = vec3<i32>(saturate(colour) * 255.0 + 0.5) & vec3(255);
    let bytes: vec3<u32> = vec3<u32>(rounded) << cub3d_shifts();
    textureStore(cub3d_picture, pixel, vec4(bytes.r | bytes.g | bytes.b | 0xff000000u));
}

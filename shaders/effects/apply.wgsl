// Calls an effect for each pixel of the picture. It reads a copy, so no pixel sees another's result.
//
// Includes: inputs

@group(0) @binding(903) var cub3d_picture: texture_storage_2d<r32uint, write>;

@compute @workgroup_size(32, 8)
fn cub3d_apply(@builtin(global_invocation_id) id: vec3<u32>) {
    let pixel: vec2<i32> = vec2<i32>(id.xy);
    if any(pixel >= picture_size()) {
        return;
    }
    let colour: vec3<f32> = saturate(effect(pixel));
    let bytes: vec3<u32> = vec3<u32>(vec3<i32>(colour * 255.0 + 0.5) & vec3(255)) << cub3d_shifts();
    textureStore(cub3d_picture, pixel, vec4(bytes.r | bytes.g | bytes.b | 0xff000000u));
}

// Stretches a world that was drawn small over the whole picture, before the overlay goes on top.

@group(0) @binding(25) var world: texture_2d<u32>;
@group(0) @binding(26) var canvas: texture_storage_2d<r32uint, write>;

fn colour_at(pixel: vec2<f32>) -> vec4<f32> {
    let within: vec2<u32> = min(vec2<u32>(pixel), frame.size - 1u);
    return unpack_colour(textureLoad(world, within, 0).x);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn upscale(@builtin(global_invocation_id) id: vec3<u32>) {
    let size: vec2<u32> = textureDimensions(canvas);
    if id.x >= size.x {
        return;
    }
    let scale: vec2<f32> = vec2<f32>(frame.size) / vec2<f32>(size);
    let softness: f32 = frame.softness;
    for (var y: u32 = id.y * STRIP_ROWS; y < min((id.y + 1u) * STRIP_ROWS, size.y); y++) {
        // The small excess keeps a centre that is exactly on a border from falling short of it.
        let centre: vec2<f32> = (vec2<f32>(vec2(id.x, y)) + 0.5) * scale + 1e-3;
        let at: vec2<f32> = max(centre - softness / 2.0, vec2(0.0));
        let weight: vec2<f32> = fract(at) * softness;
        let upper: vec4<f32> = mix(colour_at(at), colour_at(at + vec2(1.0, 0.0)), weight.x);
        let lower: vec4<f32> = mix(colour_at(at + vec2(0.0, 1.0)), colour_at(at + 1.0), weight.x);
        textureStore(canvas, vec2(id.x, y), vec4(pack_colour(mix(upper, lower, weight.y))));
    }
}

// Only writes every pixel. The benchmark uses it as the least that any frame can cost.

@group(0) @binding(26) var canvas: texture_storage_2d<r32uint, write>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn fill(@builtin(global_invocation_id) id: vec3<u32>) {
    let size: vec2<u32> = textureDimensions(canvas);
    if id.x >= size.x {
        return;
    }
    for (var y: u32 = id.y * STRIP_ROWS; y < min((id.y + 1u) * STRIP_ROWS, size.y); y++) {
        textureStore(canvas, vec2(id.x, y), vec4(y));
    }
}

// Draws what still liquid would reflect, with exact texels and at half the world's size, as
// `shade_reflections.wgsl` does on a GPU. `reflection.wgsl` does the work.
//
// Includes: grid, spans, surface, strip, shadows, lighting, span_light, layers, table
// Includes: liquid_tiles, reflection

fn layer_texel(layer: Layer, uv: vec2<f32>) -> LayerTexel {
    let texel: u32 = texel_in(layer.picture, uv);
    return LayerTexel(colour_of(texel), f32(i32(texel) < 0));
}

@compute @workgroup_size(TILE_SIZE / PIXELS_A_TEXEL)
fn terrain_reflections(
    @builtin(workgroup_id) workgroup: vec3<u32>,
    @builtin(local_invocation_index) lane: u32,
) {
    let tile: vec2<u32> = liquid_tile(workgroup);
    let within: vec2<u32> = vec2(lane * PIXELS_A_TEXEL, workgroup.y);
    let strip: Strip = strip_in_tile(tile * TILE_SIZE, within, lane);
    if strip.x < frame.size.x && strip.top % PIXELS_A_TEXEL == 0u {
        reflect_strip(strip, tile);
    }
}

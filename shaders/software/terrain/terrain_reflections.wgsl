// Draws what still liquid would reflect, with exact texels and at half the world's size, as
// `shade_reflections.wgsl` does on a GPU. `reflection.wgsl` does the work.
//
// Includes: grid, spans, surface, strip, shadows, lighting, layers, table, reflection

const PIXELS_A_TEXEL: u32 = 2u;

fn texel_in(picture: Picture, uv: vec2<f32>) -> u32 {
    let at: vec2<f32> = clamp(uv * picture.size, vec2(0.0), picture.size - 1.0);
    return texel_at(first_texel(picture) + whole(at.x) * column_words(picture) + whole(at.y));
}

fn colour_of(texel: u32) -> vec4<f32> {
    return vec4(channels(texel) * (1.0 / 255.0), f32((texel & TAKES_LIGHT) == 0u));
}

fn surface_texel(paint: Paint, point: SurfacePoint) -> vec4<f32> {
    let found: vec4<f32> = colour_of(texel_in(paint.picture, point.uv));
    return select(found, unpack_colour(paint.colour), paint.is_plain);
}

fn layer_texel(layer: Layer, uv: vec2<f32>) -> LayerTexel {
    let texel: u32 = texel_in(layer.picture, uv);
    return LayerTexel(colour_of(texel), f32(i32(texel) < 0));
}

// A workgroup takes every other column of one tile.
@compute @workgroup_size(TILE_SIZE / PIXELS_A_TEXEL, STRIPS_PER_WORKGROUP)
fn terrain_reflections(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(workgroup_id) workgroup: vec3<u32>,
    @builtin(local_invocation_index) lane: u32,
) {
    let strip: Strip = Strip(id.x * PIXELS_A_TEXEL, id.y * STRIP_ROWS, lane);
    if strip.x < frame.size.x && strip.top % PIXELS_A_TEXEL == 0u {
        reflect_strip(strip, tile_of_workgroup(workgroup));
    }
}

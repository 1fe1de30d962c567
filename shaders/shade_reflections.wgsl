// Draws what still liquid would reflect, at the world's full size. One invocation takes a short
// strip of one column, and `reflection.wgsl` does the work.
//
// Includes: grid, spans, surface, strip, atlas, paint, shadows, lighting, span_light, layers
// Includes: reflection

const PIXELS_A_TEXEL: u32 = 1u;

fn surface_texel(paint: Paint, point: SurfacePoint) -> vec4<f32> {
    return sample_paint(paint, crisp_filtering(), point);
}

fn layer_texel(layer: Layer, uv: vec2<f32>) -> LayerTexel {
    let lookup: Lookup = look_up_inside(layer.picture, crisp_filtering(), uv, layer.pixel);
    return LayerTexel(sample_colour(lookup), sample_coverage(lookup));
}

@compute @workgroup_size(TILE_SIZE, STRIPS_PER_WORKGROUP)
fn shade_reflections(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(workgroup_id) workgroup: vec3<u32>,
    @builtin(local_invocation_index) lane: u32,
) {
    if id.x < frame.size.x {
        reflect_strip(Strip(id.x, id.y * STRIP_ROWS, lane), tile_of_workgroup(workgroup));
    }
}

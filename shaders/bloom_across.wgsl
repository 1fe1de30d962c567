// Blurs the bloom's rows. The narrow result goes above the wide one. One invocation takes one
// texel.
//
// Includes: bloom

@group(0) @binding(49) var bloom: texture_2d<f32>;
@group(0) @binding(52) var new_bloom_rows: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn bloom_across(@builtin(global_invocation_id) id: vec3<u32>) {
    if any(id.xy >= bloom_size()) {
        return;
    }
    let narrow: vec3<f32> = blur(bloom, 0.0, id.xy, vec2(1.0, 0.0), BLOOM_SPREADS.x);
    let wide: vec3<f32> = blur(bloom, 0.0, id.xy, vec2(1.0, 0.0), BLOOM_SPREADS.y);
    textureStore(new_bloom_rows, id.xy, vec4(narrow, 1.0));
    textureStore(new_bloom_rows, id.xy + vec2(0u, BLOOM_ROWS), vec4(wide, 1.0));
}

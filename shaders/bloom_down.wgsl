// Blurs the columns of both results of `bloom_across.wgsl`, and adds them up. One invocation takes
// one texel.
//
// Includes: bloom

// The share of the light beyond white that goes into the narrow blur, and into the wide one.
const BLOOM_SHARES: vec2<f32> = vec2(0.16, 0.2);

@group(0) @binding(51) var bloom_rows: texture_2d<f32>;
@group(0) @binding(50) var new_bloom: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn bloom_down(@builtin(global_invocation_id) id: vec3<u32>) {
    if any(id.xy >= bloom_size()) {
        return;
    }
    let narrow: vec3<f32> = blur(bloom_rows, 0.0, id.xy, vec2(0.0, 1.0), BLOOM_SPREADS.x);
    let wide: vec3<f32> = blur(bloom_rows, f32(BLOOM_ROWS), id.xy, vec2(0.0, 1.0), BLOOM_SPREADS.y);
    textureStore(new_bloom, id.xy, vec4(narrow * BLOOM_SHARES.x + wide * BLOOM_SHARES.y, 1.0));
}

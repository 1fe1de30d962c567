// Shrinks the light that is beyond white into the bloom's small picture. One invocation takes one
// texel of that.
//
// Includes: hdr, bloom

// Light begins to bloom at this brightness. What is past the limit adds no more, so that one
// glinting pixel does not flash.
const BLOOM_THRESHOLD: f32 = 0.95;
const BLOOM_LIMIT: f32 = 2.5;

@group(0) @binding(25) var world: texture_2d<u32>;
@group(0) @binding(50) var new_bloom: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn bloom_gather(@builtin(global_invocation_id) id: vec3<u32>) {
    if any(id.xy >= bloom_size()) {
        return;
    }
    let first: vec2<u32> = id.xy * bloom_scale();
    let end: vec2<u32> = min(first + bloom_scale(), frame.size);
    var sum: vec4<f32> = vec4(0.0);
    for (var y: u32 = first.y; y < end.y; y++) {
        for (var x: u32 = first.x; x < end.x; x++) {
            let colour: vec3<f32> = unpack_light(textureLoad(world, vec2(x, y), 0).x);
            let level: f32 = max(brightest(colour), BLOOM_THRESHOLD);
            let held: f32 = min(level, BLOOM_LIMIT);
            let excess: f32 = held * held - BLOOM_THRESHOLD * BLOOM_THRESHOLD;
            sum += vec4(colour * colour * (excess / (level * level)), 1.0);
        }
    }
    textureStore(new_bloom, id.xy, sum / sum.a);
}

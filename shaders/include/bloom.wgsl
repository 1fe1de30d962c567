// The glow round whatever is brighter than white, as a lens or an eye would spread it.
//
// It is found in a small picture, so it looks and costs the same at any resolution. That picture
// holds the squares of colours, which are near enough to amounts of light.

const BLOOM_ROWS: u32 = 270u;
// The glow is the sum of a narrow Gaussian blur and a wide one. These are their standard
// deviations, as shares of the picture's height.
const BLOOM_SPREADS: vec2<f32> = vec2(0.009, 0.045);

@group(0) @binding(24) var shadow_sampler: sampler;

// The pixels each way that one texel of the small picture stands for.
fn bloom_scale() -> u32 {
    return (frame.size.y + BLOOM_ROWS - 1u) / BLOOM_ROWS;
}

fn bloom_size() -> vec2<u32> {
    return (frame.size + bloom_scale() - 1u) / bloom_scale();
}

// A bilinear read of the small picture that begins at the row `top` of a texture. The shadow maps'
// sampler is a plain one, and serves here too.
fn read_bloom(source: texture_2d<f32>, top: f32, place: vec2<f32>) -> vec3<f32> {
    let inside: vec2<f32> = clamp(place, vec2(0.5), vec2<f32>(bloom_size()) - 0.5);
    let at: vec2<f32> = (inside + vec2(0.0, top)) / vec2<f32>(textureDimensions(source));
    return textureSampleLevel(source, shadow_sampler, at, 0.0).rgb;
}

// A Gaussian blur along one axis. Each read falls between two texels, and so takes in both.
fn blur(
    source: texture_2d<f32>,
    top: f32,
    texel: vec2<u32>,
    axis: vec2<f32>,
    spread: f32,
) -> vec3<f32> {
    let deviation: f32 = max(spread * f32(frame.size.y) / f32(bloom_scale()), 0.5);
    var sum: vec4<f32> = vec4(0.0);
    let reach: f32 = 2.0 * ceil(1.5 * deviation);
    for (var first: f32 = -reach; first <= reach; first += 2.0) {
        let offsets: vec2<f32> = (first + vec2(0.0, 1.0)) / deviation;
        let weights: vec2<f32> = exp(-0.5 * offsets * offsets);
        let weight: f32 = weights.x + weights.y;
        let place: vec2<f32> = vec2<f32>(texel) + 0.5 + axis * (first + weights.y / weight);
        sum += weight * vec4(read_bloom(source, top, place), 1.0);
    }
    return sum.rgb / sum.a;
}

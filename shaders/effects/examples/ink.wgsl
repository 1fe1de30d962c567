// A pen drawing with a wash of colour: outlines where the depth breaks or folds, and hatching in
// the shade. It shows how to use depth.

const PAPER: vec3<f32> = vec3(0.97, 0.94, 0.86);
const INK: vec3<f32> = vec3(0.11, 0.09, 0.15);

// One over the depth changes evenly across any flat surface. So a pixel differs from the mean of
// its two neighbours only where a surface ends or bends.
fn fold(pixel: vec2<i32>, step: vec2<i32>) -> f32 {
    let before: f32 = 1.0 / depth_at(pixel - step);
    let here: f32 = 1.0 / depth_at(pixel);
    let after: f32 = 1.0 / depth_at(pixel + step);
    return abs(before + after - 2.0 * here) / max(max(before, after), max(here, 1e-3));
}

// Parallel strokes, `spacing` pixels apart, which ink a `share` of the paper.
fn hatch(across: i32, spacing: f32, share: f32) -> f32 {
    let from_middle: f32 = abs(fract(f32(across) / spacing) - 0.5) * 2.0;
    return saturate((share - from_middle) * spacing / 2.0);
}

fn effect(pixel: vec2<i32>) -> vec3<f32> {
    let height: i32 = picture_size().y;
    let pen: i32 = max(height / 720, 1);
    // Beyond the picture the depth stops changing, which would count as a fold.
    let inside: vec2<i32> = min(max(pixel, vec2(pen)), picture_size() - 1 - pen);
    let bend: f32 = max(fold(inside, vec2(pen, 0)), fold(inside, vec2(0, pen)));
    let outline: f32 = smoothstep(0.15, 0.4, bend * f32(height) / f32(pen));

    let colour: vec3<f32> = colour_at(pixel);
    let shade: f32 = 1.0 - sqrt(dot(colour, vec3(0.3, 0.59, 0.11)));
    let spacing: f32 = 8.0 * f32(pen);
    let strokes: f32 = max(
        hatch(pixel.x + pixel.y, spacing, (shade - 0.4) * 1.2),
        hatch(pixel.x - pixel.y, spacing, (shade - 0.6) * 1.6),
    );
    let wash: vec3<f32> = PAPER * saturate(0.04 + 1.1 * pow(colour, vec3(0.65)));
    return mix(wash, INK, max(outline, 0.6 * strokes));
}

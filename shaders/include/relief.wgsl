// How a texel's own slope and roughness change the light that it sends to the eye.

// A slope counts for this much more than Lambert's law gives it, so that a torch rakes the stone.
const RAKE: f32 = 1.5;
// However far a texel is turned from the light, it keeps this share.
const LEAST_LIGHT: f32 = 0.25;
const GLOSS_GAIN: f32 = 1.3;

struct Relief {
    normal: vec3<f32>,
    gloss: f32,  // 0 is matt, and 1 is as smooth as water
}

// `texel` is from `sample_relief`. `right` and `up` are the picture's own ways in the world.
fn relief_on(texel: vec3<f32>, right: vec3<f32>, up: vec3<f32>, normal: vec3<f32>) -> Relief {
    let tilt: vec2<f32> = (texel.xy - 128.0 / 255.0) * 2.0;
    let out: f32 = sqrt(max(1.0 - dot(tilt, tilt), 0.01));
    return Relief(right * tilt.x + up * tilt.y + normal * out, 1.0 - texel.z);
}

// The factor on light that was found for the flat surface. `way` is as in `Incident`.
fn raking(relief: Relief, flat_normal: vec3<f32>, way: vec3<f32>) -> f32 {
    return max(1.0 + RAKE * dot(way, relief.normal - flat_normal), LEAST_LIGHT);
}

// The share of a light that is mirrored towards the eye, by the Blinn-Phong model.
fn highlight(relief: Relief, way: vec3<f32>, to_eye: vec3<f32>) -> f32 {
    let share: f32 = length(way);
    let halfway: vec3<f32> = way / max(share, 1e-6) + to_eye;
    let alignment: f32 = dot(relief.normal, halfway) * inverseSqrt(dot(halfway, halfway) + 1e-6);
    let sharpness: f32 = exp2(2.0 + 6.0 * relief.gloss);
    let strength: f32 = GLOSS_GAIN * relief.gloss * relief.gloss;
    return share * strength * pow(clamp(alignment, 1e-3, 1.0), sharpness);
}

// The share of the ambient light that a glossy texel mirrors, which is most at a grazing angle.
fn sheen(relief: Relief, to_eye: vec3<f32>) -> f32 {
    let grazing: f32 = saturate(1.0 - dot(relief.normal, to_eye));
    return 0.5 * relief.gloss * relief.gloss * grazing * grazing * grazing;
}

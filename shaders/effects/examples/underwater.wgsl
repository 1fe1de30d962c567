// A flooded world: the view sways, red fades first with distance, and shafts of light drift down
// from the surface. It shows how to use time.

const WATER: vec3<f32> = vec3(0.03, 0.26, 0.36);
// The share of each colour that one tile of water takes.
const ABSORPTION: vec3<f32> = vec3(0.22, 0.09, 0.075);

fn effect(pixel: vec2<i32>) -> vec3<f32> {
    let size: vec2<f32> = vec2<f32>(picture_size());
    let place: vec2<f32> = (vec2<f32>(pixel) - vec2(size.x / 2.0, 0.0)) / size.y;
    let time: f32 = seconds();

    let swell: vec2<f32> = sin(place.yx * vec2(11.0, 8.0) + time * vec2(1.7, 1.3));
    let ripple: vec2<f32> = sin(place.yx * vec2(29.0, 23.0) - time * vec2(2.3, 2.9));
    let seen: vec2<i32> = pixel + vec2<i32>(round((0.004 * swell + 0.0015 * ripple) * size.y));

    // The shafts fan out from a point above the picture, and three waves keep them from repeating.
    let slant: f32 = (place.x - 0.3) / (place.y + 1.2);
    let waves: vec3<f32> = sin(slant * vec3(17.0, 29.0, 47.0) + time * vec3(0.5, -0.7, 0.9));
    let shaft: f32 = smoothstep(-0.2, 1.0, dot(waves, vec3(0.45, 0.35, 0.2)));
    let daylight: f32 = 1.0 - 0.8 * place.y;
    let haze: vec3<f32> = WATER * (0.4 + daylight * (0.9 + 0.9 * shaft));

    let clear: vec3<f32> = exp(-ABSORPTION * min(depth_at(seen) + 0.5, 100.0));
    return mix(haze, colour_at(seen), clear);
}

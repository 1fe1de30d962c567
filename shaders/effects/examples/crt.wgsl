// A cathode-ray tube: curved glass, scan lines that swell where they are bright, and a grille of
// red, green and blue stripes. It shows how to read other pixels, and how to suit any size.

const CURVATURE: f32 = 0.045;
const SCAN_LINES: f32 = 270.0;
const CORNER_RADIUS: f32 = 0.06;

// The light of the beam at a place in the picture. Squaring a colour makes light that adds up.
fn beam(place: vec2<f32>, pitch: f32) -> vec3<f32> {
    let left: vec3<f32> = colour_at(vec2<i32>(place - vec2(pitch / 4.0, 0.0)));
    let right: vec3<f32> = colour_at(vec2<i32>(place + vec2(pitch / 4.0, 0.0)));
    // The red and the blue gun miss a little, each to its own side.
    return mix(left * left, right * right, vec3(0.2, 0.5, 0.8));
}

fn effect(pixel: vec2<i32>) -> vec3<f32> {
    let size: vec2<f32> = vec2<f32>(picture_size());
    let on_screen: vec2<f32> = (vec2<f32>(pixel) + 0.5) / size * 2.0 - 1.0;
    let on_glass: vec2<f32> = on_screen * (1.0 + CURVATURE * on_screen.yx * on_screen.yx);
    let place: vec2<f32> = (on_glass + 1.0) / 2.0 * size;

    // Curved lines that are under four pixels apart would beat against the rows of the picture.
    let pitch: f32 = max(round(size.y / SCAN_LINES), 4.0);
    let light: vec3<f32> = beam(place, pitch);
    let depth_of_gap: vec3<f32> = mix(vec3(0.75), vec3(0.3), sqrt(light));
    let scan: vec3<f32> = 1.0 + depth_of_gap * cos(radians(360.0) * place.y / pitch);

    let stripe: i32 = pixel.x / i32(pitch / 4.0) % 3;
    let grille: vec3<f32> = select(vec3(0.85), vec3(1.5), vec3(stripe) == vec3(0, 1, 2));

    let radius: f32 = CORNER_RADIUS * size.y;
    let into_corner: vec2<f32> = max((abs(on_glass) - 1.0) * size / 2.0 + radius, vec2(0.0));
    let within_tube: f32 = saturate((radius - length(into_corner)) / pitch);
    let vignette: f32 = 1.15 - 0.3 * dot(on_glass, on_glass);
    // A bright stripe would pass white, so it is eased towards it instead.
    return sqrt(tanh(light * scan * grille * vignette)) * within_tube;
}

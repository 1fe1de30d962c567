// Fog that lies in low places. It thickens evenly for MIST_FADE below its top, and is then the same
// all the way down. So how much of it lies along a line has a closed form.
//
// Includes: noise

const MIST_FADE: f32 = 0.75;

// How many cells of the thickest mist lie straight above a height.
fn mist_above(height: f32) -> f32 {
    let below_top: f32 = max(atmosphere.mist_top - height, 0.0);
    let fading: f32 = min(below_top, MIST_FADE);
    return fading * fading / (2.0 * MIST_FADE) + below_top - fading;
}

// The mist's density on the way to a place. At high quality it lies in banks, which drift.
fn mist_density(away: vec2<f32>) -> f32 {
    if !IS_HIGH {
        return atmosphere.mist_density;
    }
    // Far banks would be finer than a pixel, so the way is cut short.
    let way: vec2<f32> = away * min(24.0 * inverseSqrt(dot(away, away) + 1e-6), 1.0);
    let start: vec2<f32> = on_the_map(frame.eye.xy);
    let drift: f32 = frame.seconds / RIPPLE_PERIOD * f32(NOISE_PERIOD);
    let broad: f32 = noise((start + 0.7 * way) * 0.5 + vec2(drift, 0.0));
    let fine: f32 = noise((start + 0.92 * way) * 1.25 + vec2(drift, drift));
    return atmosphere.mist_density * (0.15 + 1.1 * broad + 0.6 * fine);
}

// The share of a point's colour that the mist takes. `away` is the way to it from the eye.
fn hidden_by_mist(away: vec3<f32>, density: f32) -> f32 {
    let rise: f32 = select(away.z, 0.01, abs(away.z) < 0.01);
    let thickness: f32 = (mist_above(frame.eye.z) - mist_above(frame.eye.z + rise)) / rise;
    return 1.0 - exp(-density * thickness * length(away));
}

// The mist's colour, where the fog takes this share. Fog hides far mist as it does all else.
fn mist_in_fog(fog: f32) -> vec3<f32> {
    return mix(atmosphere.mist_colour, frame.fog_colour, min(fog, 1.0));
}

// Sampling a span's paint from the atlas. It needs `surface.wgsl` and `atlas.wgsl`.

// A surface's relief over one pixel's footprint, as `sample_relief` gives it.
fn relief_of_paint(paint: Paint, how: Filtering, point: SurfacePoint) -> vec3<f32> {
    // A slope that changed in steps would sparkle, so magnified texels always blend.
    var filtering: Filtering = how;
    filtering.least_blur = filtering.softness;
    let lookup: Lookup = look_up(paint.picture, filtering, point.uv, point.across, point.down);
    return select(sample_relief(lookup), NO_RELIEF, paint.is_plain);
}

// A surface's colour over one pixel's footprint, with its glow last.
fn sample_paint(paint: Paint, how: Filtering, point: SurfacePoint) -> vec4<f32> {
    // A sky looks better soft than crisp.
    var filtering: Filtering = how;
    filtering.least_blur = select(0.0, filtering.softness, paint.is_backdrop);
    let lookup: Lookup = look_up(paint.picture, filtering, point.uv, point.across, point.down);
    // What a long footprint covers beyond the picture's border is taken to be average.
    let share: f32 = select(lookup.share, 0.0, paint.is_plain);
    return mix(unpack_colour(paint.colour), sample_colour(lookup), share);
}

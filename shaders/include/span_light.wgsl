// The light down a short run of a span. It needs `surface.wgsl` and `lighting.wgsl`.

fn light_on_span(sight: Sight, span: Span, lighting: Lighting, row: f32) -> vec3<f32> {
    let point: vec3<f32> = place_on(sight, surface_of(sight, span), row);
    let normal: vec3<f32> = normal_of(span);
    return light_at(lighting, point, normal) * corner_shade(lighting, point, normal);
}

// Finds the light in two rows, to be blended between.
fn light_between(sight: Sight, span: Span, lighting: Lighting, rows: vec2<f32>) -> LightRamp {
    let above: vec3<f32> = light_on_span(sight, span, lighting, rows.x);
    return light_ramp(rows.x, above, rows.y, light_on_span(sight, span, lighting, rows.y));
}

// The light on a sprite or a window, and the colour of one of its pixels. It needs `layers.wgsl`.
//
// Includes: relief, mist

// A body is round, so with the sun behind it, it still takes this share of the sun's light.
const BACKLIGHT: f32 = 0.35;
// Items and monsters glow only to be seen. More would wash out their colours, above all in the
// flash of a hit.
const BODY_GLOW_GAIN: f32 = 1.25;

struct LayerLight {
    ramp: LightRamp,
    way: u32,  // as in `Incident`, but right, up and towards the camera, and in three bytes
    mist: u32,  // how much the mist hides at the ramp's bottom, and its change from row to row
}

// How much of the sun a row of a layer sees.
fn sun_in_row(layer: Layer, row: f32) -> f32 {
    let quarter: f32 = clamp(4.0 * (row - layer.top) * layer.pixel.y - 0.5, 0.0, 3.0);
    return dot(unpack_colour(layer.sun), saturate(1.0 - abs(quarter - vec4(0.0, 1.0, 2.0, 3.0))));
}

fn incident_on_layer(sight: Sight, lighting: Lighting, layer: Layer, row: f32) -> Incident {
    let to_camera: vec3<f32> = vec3(-normalize(sight.ray), 0.0);
    var light: Incident = incident_at(lighting, point_at(sight, row, layer.depth), to_camera);
    if HAS_SUN {
        let facing: f32 = mix(BACKLIGHT, 1.0, 0.5 + 0.5 * dot(to_camera, atmosphere.to_sun));
        let sun: vec3<f32> = atmosphere.sun_colour * (facing * sun_in_row(layer, row));
        light.colour += sun;
        let share: f32 = dot(sun, vec3(1.0)) / max(dot(light.colour, vec3(1.0)), 1e-6);
        light.way = mix(light.way, atmosphere.to_sun, share);
    }
    return light;
}

fn light_on_layer(strip: Strip, sight: Sight, lighting: Lighting, layer: Layer) -> LayerLight {
    if !IS_HDR {
        return LayerLight(light_down(strip, sight, lighting, layer), 0u, 0u);
    }
    let rows: vec2<f32> = rows_in_tile(strip, layer);
    // One loop for both ends, with the first result packed, takes fewer registers than two calls.
    var above: u32;
    var below: Incident;
    for (var row: f32 = rows.x; row < FAR; row = select(FAR, rows.y, row < rows.y)) {
        above = pack_light(below.colour);
        below = incident_on_layer(sight, lighting, layer, row);
    }
    let to_camera: vec2<f32> = -normalize(sight.ray);
    let right: f32 = -dot(below.way.xy, right_of(to_camera));
    let way: vec3<f32> = vec3(right, below.way.z, dot(below.way.xy, to_camera));
    var mist: vec2<f32> = vec2(0.0);
    if HAS_MIST {
        let density: f32 = mist_density(sight.ray * layer.depth);
        let upper: f32 = hidden_by_mist(point_at(sight, rows.x, layer.depth) - sight.eye, density);
        let lower: f32 = hidden_by_mist(point_at(sight, rows.y, layer.depth) - sight.eye, density);
        mist = vec2(lower, (lower - upper) / max(rows.y - rows.x, 1.0));
    }
    let ramp: LightRamp = light_ramp(rows.x, unpack_light(above), rows.y, below.colour);
    return LayerLight(ramp, pack4x8snorm(vec4(way, 0.0)), pack2x16snorm(mist));
}

// The light that a pixel of a layer adds, and last how much it hides of what is behind it.
fn shade_layer(
    lighting: Lighting,
    layer: Layer,
    light: LayerLight,
    row: f32,
    lookup: Lookup,
    coverage: f32,
) -> vec4<f32> {
    let tint: vec4<f32> = vec4(unpack_colour(layer.tint).rgb * (255.0 / 128.0), 1.0);
    let texel: vec4<f32> = sample_colour(lookup) * tint;
    let fog: f32 = layer.depth * lighting.fog_density;
    var falling: vec3<f32> = light_on(light.ramp, row);
    if !IS_HDR {
        return vec4(as_seen(lighting, texel, coverage, falling, fog) * lighting.exposure, coverage);
    }
    var mirrored: vec3<f32> = vec3(0.0);
    if IS_HIGH {
        const OUT: vec3<f32> = vec3(0.0, 0.0, 1.0);
        let right: vec3<f32> = vec3(mirroring(layer.picture), 0.0, 0.0);
        let bump: Relief = relief_on(sample_relief(lookup), right, vec3(0.0, 1.0, 0.0), OUT);
        let way: vec3<f32> = unpack4x8snorm(light.way).xyz;
        mirrored = falling * (highlight(bump, way, OUT) * (coverage - texel.a));
        falling *= raking(bump, OUT, way);
    }
    // Fire adds its light to what is behind it, and where it is thin it hides next to nothing.
    let hides: f32 = coverage - texel.a * (1.0 - coverage);
    let glow: f32 = select(GLOW_GAIN, BODY_GLOW_GAIN, layer.tint >> LABEL_SHIFT >= ITEM_LABEL);
    let own: vec3<f32> = texel.rgb * mix(falling, vec3(glow), texel.a / coverage) + mirrored;
    var seen: vec3<f32> = mix(own, lighting.fog_colour * hides, min(fog, 1.0));
    if HAS_MIST {
        let mist: f32 = dot(unpack2x16snorm(light.mist), vec2(1.0, row - light.ramp.bottom));
        seen = mix(seen, mist_in_fog(fog) * hides, saturate(mist));
    }
    return vec4(seen * lighting.exposure, hides);
}

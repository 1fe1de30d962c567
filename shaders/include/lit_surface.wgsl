// A pixel of a span under the light buffer's light, with its relief. It needs `spans.wgsl`,
// `surface.wgsl`, `atlas.wgsl`, `paint.wgsl` and `lighting.wgsl`.
//
// Includes: light_buffer, relief, noise

// How far broad stains take a texture's brightness up and down. They hide that it repeats.
const STAINING: f32 = 0.14;
// How far the grain of a magnified texture does so. It keeps a near wall from looking blurred.
const GRAIN: f32 = 0.22;
const GRAINS_A_CELL: f32 = 700.0;
const WET_GLOSS: f32 = 0.85;
const HIGHEST_CEILING: f32 = 32.0;

@group(0) @binding(45) var light_colours: texture_2d<u32>;
@group(0) @binding(46) var light_ways: texture_2d<u32>;

// The sky, with the glare of the sun or the moon. What is nearly white in its picture stands for
// something brighter, and would turn grey in the tone mapping.
fn glaring(picture: vec3<f32>, to_eye: vec3<f32>) -> vec3<f32> {
    let sky: vec3<f32> = picture * (1.0 + 0.25 * smoothstep(0.65, 1.0, brightest(picture)));
    if !HAS_SUN {
        return sky;
    }
    let off: f32 = 1.0 + dot(to_eye, atmosphere.to_sun);
    return sky + atmosphere.sun_colour * (2.5 * exp2(-2500.0 * off) + 0.15 * exp2(-40.0 * off));
}

// Broad noise from 0 to 1 on any surface. A wall's is drawn out downwards, as rain would leave it.
fn stain_at(point: vec3<f32>) -> f32 {
    let place: vec2<f32> = on_the_map(point.xy) + point.z * vec2(0.37, 0.23);
    return 0.6 * noise(place * 0.5) + 0.4 * noise(place.yx * 1.75);
}

// The factor that fine grain puts on a colour. It fades out where pixels are too large to show it.
fn grain_at(at: SurfacePoint) -> f32 {
    let shown: f32 = saturate(1.5 - 1.5 * GRAINS_A_CELL * max(length(at.across), length(at.down)));
    if shown == 0.0 {
        return 1.0;
    }
    // The noise is turned, so that its grid does not line up with the texels'.
    let place: vec2<f32> = at.uv * GRAINS_A_CELL;
    return 1.0 + GRAIN * shown * (noise(0.8 * place + 0.6 * right_of(place)) - 0.5);
}

// What the years and the rain have done to a place.
struct Weathering {
    shade: f32,  // the factor on its colour
    gloss: f32,  // the least that it has
}

fn weathering_at(lighting: Lighting, point: vec3<f32>, side: u32) -> Weathering {
    let stain: f32 = stain_at(point);
    var wet: f32 = 0.0;
    if atmosphere.wetness > 0.0 && side == DOWN {
        let overhead: Clearance = clearance_of(lighting.camera_cell + vec2<i32>(floor(point.xy)));
        // Puddles lie where the stains are dark.
        wet = (1.0 - 0.6 * smoothstep(0.35, 0.55, stain)) * f32(overhead.ceiling > HIGHEST_CEILING);
    }
    return Weathering((1.0 + STAINING * (2.0 * stain - 1.0)) * (1.0 - 0.3 * wet), WET_GLOSS * wet);
}

// `row` is where the span is sampled, and `lit_row` the nearest pixel whose centre it has.
fn shade_lit(
    x: u32,
    side: u32,
    paint: Paint,
    at: SurfacePoint,
    lighting: Lighting,
    row: f32,
    lit_row: i32,
) -> vec3<f32> {
    let sight: Sight = sight_of(x);
    var weathering: Weathering = Weathering(1.0, 0.0);
    if IS_HIGH {
        if !paint.is_backdrop {
            weathering = weathering_at(lighting, point_at(sight, row, at.depth), side);
            weathering.shade *= grain_at(at);
        }
    }
    var texel: vec4<f32> = sample_paint(paint, crisp_filtering(), at);
    let bumps: vec3<f32> = relief_of_paint(paint, crisp_filtering(), at);
    let to_eye: vec3<f32> = normalize(vec3(-sight.ray, descent_at(sight, row)));
    if paint.is_backdrop {
        return glaring(texel.rgb, to_eye);
    }
    let normal: vec3<f32> = normal_of_side(side);
    // A floor's or a ceiling's picture has east on its right and north at its top.
    let right: vec3<f32> = vec3(normal.y + abs(normal.z), -normal.x, 0.0);
    let up: vec3<f32> = vec3(0.0, -abs(normal.z), 1.0 - abs(normal.z));
    var relief: Relief = relief_on(bumps, right, up, normal);
    // Only a texture that has a roughness weathers, so a user's plain one shows as it is.
    if relief.gloss > 0.002 {
        texel = vec4(texel.rgb * weathering.shade, texel.a);
        relief.gloss = max(relief.gloss, weathering.gloss);
    }

    let pixel: vec2<i32> = vec2(i32(x), lit_row);
    let falling: vec3<f32> = unpack_light(textureLoad(light_colours, pixel, 0).x);
    let way: Way = unpack_way(textureLoad(light_ways, pixel, 0).x);
    var light: vec3<f32> = falling * raking(relief, normal, way.lamps);
    let shine: f32 = highlight(relief, way.lamps, to_eye) + sheen(relief, to_eye);
    var mirrored: vec3<f32> = falling * shine;
    if HAS_SUN {
        let sun: vec3<f32> = atmosphere.sun_colour * way.sun;
        // A face that the sun only grazes is not lit up by its bumps.
        light += sun * sun_facing(relief.normal) * saturate(8.0 * dot(normal, atmosphere.to_sun));
        mirrored += sun * highlight(relief, atmosphere.to_sun, to_eye);
    }
    let fog: f32 = min(at.depth * lighting.fog_density, 1.0);
    return as_seen(lighting, texel, 1.0, light, fog) + mirrored * (1.0 - fog);
}

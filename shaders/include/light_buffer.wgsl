// The light that falls on what each pixel shows, before any texture. It is two pictures of one word
// a pixel: `light_colours`, from `pack_light`, and `light_ways`, from `pack_way`.
//
// `light_spans.wgsl` fills them, the sun and the decals change them, and `shade_spans.wgsl` reads
// them. No pass then needs the registers for both a light's work and a texture's.
//
// It needs `spans.wgsl`.

// What `light_ways` holds for a pixel.
struct Way {
    // Towards the lamps. Its length is the share of the light that comes from that way.
    lamps: vec3<f32>,
    sun: f32,  // how much of the sun is seen
}

// A faint lamp's way is short, so the square root of the length is stored to keep its direction.
fn pack_way(way: Way) -> u32 {
    let stored: vec3<f32> = way.lamps * inverseSqrt(max(length(way.lamps), 1e-9));
    return pack_colour(vec4(stored * (127.0 / 255.0) + 128.0 / 255.0, way.sun));
}

fn unpack_way(packed: u32) -> Way {
    let bytes: vec4<f32> = unpack_colour(packed);
    let stored: vec3<f32> = (bytes.xyz - 128.0 / 255.0) * (255.0 / 127.0);
    return Way(stored * length(stored), bytes.w);
}

fn with_sun(packed_way: u32, sun: f32) -> u32 {
    return (packed_way & 0xffffffu) | (u32(sun * 255.0 + 0.5) << 24u);
}

// What the centre of a pixel shows.
struct Spot {
    point: vec3<f32>,
    normal: vec3<f32>,
    takes_light: bool,
}

// `slot` is that of a span at or above the row, and is left at the row's own.
fn spot_in_row(sight: Sight, slot: ptr<function, u32>, y: u32) -> Spot {
    let row: f32 = f32(y) + 0.5;
    while span_at(sight.x, *slot).bottom <= row && *slot + 1u < MAX_SPANS {
        (*slot)++;
    }
    let span: Span = span_at(sight.x, *slot);
    let point: vec3<f32> = point_at(sight, row, depth_at(sight, span, row));
    return Spot(point, normal_of(span), !is_backdrop(span));
}

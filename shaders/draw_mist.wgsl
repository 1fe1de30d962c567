// Lays mist over the surfaces. Sprites come later, and find their own. One invocation takes a short
// strip of one column.
//
// Includes: spans, hdr, mist

// How far off the sky is taken to be.
const SKY_DEPTH: f32 = 200.0;

@group(0) @binding(25) var world: texture_storage_2d<r32uint, read_write>;

// The light that the mist adds, and last the share of the surface that it hides.
fn mist_before(sight: Sight, span: Span, row: f32) -> vec4<f32> {
    let depth: f32 = select(depth_at(sight, span, row), SKY_DEPTH, is_backdrop(span));
    let away: vec3<f32> = point_at(sight, row, depth) - sight.eye;
    if sight.eye.z + min(away.z, 0.0) >= atmosphere.mist_top {
        return vec4(0.0);
    }
    let colour: vec3<f32> = mist_in_fog(depth * frame.fog_density) * frame.exposure;
    return vec4(colour, 1.0) * hidden_by_mist(away, mist_density(away.xy));
}

@compute @workgroup_size(TILE_SIZE, STRIPS_PER_WORKGROUP)
fn draw_mist(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= frame.size.x {
        return;
    }
    let sight: Sight = sight_of(id.x);
    let strip: vec2<u32> = strip_rows(id.y);
    var slot: u32 = first_slot(id.x, strip.x / TILE_SIZE);
    var row: f32 = f32(strip.x);
    // Spans that share a pixel share its mist in the same way.
    var mist: vec4<f32> = vec4(0.0);
    while row < f32(strip.y) && slot < MAX_SPANS {
        let span: Span = span_at(id.x, slot);
        let y: f32 = floor(row);
        let bottom: f32 = clamp(span.bottom, row, y + 1.0);
        mist += (bottom - row) * mist_before(sight, span, (row + bottom) / 2.0);
        if bottom == y + 1.0 && mist.a > 0.0 {
            let at: vec2<u32> = vec2(id.x, u32(y));
            let behind: vec3<f32> = unpack_light(textureLoad(world, at).x);
            textureStore(world, at, vec4(pack_light(behind * (1.0 - mist.a) + mist.rgb)));
            mist = vec4(0.0);
        }
        slot += u32(span.bottom <= bottom);
        row = bottom;
    }
}

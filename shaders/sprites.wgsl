// Draws sprites and windows over the walls with exact texels, nearest first. An invocation takes
// one column, 32 rows at a time, with a bit for each row that is still uncovered, so a pixel is
// written at most once.
//
// Includes: sampling, atmosphere, layers

// A bit for each row from `top` down that is in `rows`.
fn row_bits(rows: vec2<u32>, top: u32) -> u32 {
    let within: vec2<u32> = clamp(rows, vec2(top), vec2(top + CHUNK_ROWS)) - top;
    let below: vec2<u32> = select(vec2(~0u) << within, vec2(0u), within == vec2(CHUNK_ROWS));
    return below.x & ~below.y;
}

// Draws the `wanted` rows of one layer, and returns those that were opaque.
fn draw(view: Frame, queue: Queue, layer: Layer, top: u32, wanted: u32) -> u32 {
    let texture: Texture = load_picture(layer.picture);
    let column: u32 = texture_column(texture, layer.u);
    let first_texel: u32 = texture.first_texel + column * texture.height;
    let texel_count: f32 = f32(texture.height);
    let texels_a_row: f32 = texel_count * layer.v_a_pixel;
    let texel_at_horizon: f32 = texel_count * layer.v_at_horizon;
    let light: vec3<f32> = light_on_layer(view, queue, layer);

    // Most of a sprite is usually empty. The margin keeps rounding from cutting off a row.
    let opaque: u32 = texels[texture.first_texel + texture.picture_words - texture.width + column];
    let span: vec2<f32> =
        vec2<f32>(unpack_range(opaque)) / texel_count + vec2(-0.5, 0.5) * layer.v_a_pixel;
    let rows: vec2<u32> = rows_of_layer(view, layer, saturate(span));
    let visited: u32 = select(wanted & row_bits(rows, top), 0u, opaque == 0u);

    var covered: u32 = 0u;
    let start: u32 = column_start(view.size.y, queue.x);
    let end: u32 = CHUNK_ROWS - countLeadingZeros(visited);
    for (var row: u32 = countTrailingZeros(visited); row < end; row++) {
        let v: f32 = texel_at_horizon + (f32(top + row) + 0.5 - view.centre.y) * texels_a_row;
        let texel: u32 = texels[first_texel + u32(i32(clamp(v, 0.0, texel_count - 1.0)))];
        let bit: u32 = visited & (1u << row);
        if texel >= 0x80000000u && bit != 0u {
            let colour: vec3<f32> =
                seen_colour(view, tinted(unpack_texel(texel), layer), light, layer.depth);
            pixels[start + (top + row) * PANEL_COLUMNS] = pack4x8unorm(vec4(colour, 1.0));
            covered |= bit;
        }
    }
    return covered;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn draw_sprites(@builtin(global_invocation_id) id: vec3<u32>) {
    let view: Frame = frame;
    if id.x >= view.size.x {
        return;
    }
    let queue: Queue = load_queue(view, id.x);
    let rows: vec2<u32> = rows_of_queue(view, queue, id.y);

    for (var top: u32 = rows.x; top < rows.y; top += CHUNK_ROWS) {
        var uncovered: u32 = row_bits(rows, top);
        var sprite: u32 = queue.sprites.x;
        var window: u32 = queue.windows.x;
        while uncovered != 0u && (sprite < queue.sprites.y || window < queue.windows.y) {
            var layer: Layer = sprite_layer(view, queue, sprite);
            var is_window: bool = false;
            if HAS_WINDOWS && window < queue.windows.y {
                let pane: Layer = window_layer(view, queue, window);
                is_window = sprite == queue.sprites.y || pane.depth < layer.depth;
                if is_window {
                    layer = pane;
                }
            }
            window += u32(is_window);
            sprite += u32(!is_window);

            // Rows that this layer is too far away to reach are beyond the later ones too.
            let reached: u32 = row_bits(rows_at_depth(view, layer.depth), top);
            uncovered &= select(0u, reached, layer.depth < queue.wall_depth);
            if uncovered != 0u && layer.u >= 0.0 && layer.u < 1.0 {
                uncovered ^= draw(view, queue, layer, top, uncovered);
            }
        }
    }
}

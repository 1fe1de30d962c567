// Draws sprites and windows over the walls with exact texels, nearest first. An invocation takes
// one column, 32 rows at a time, with a bit for each row that is still uncovered, so a pixel is
// written at most once.
//
// Includes: texels, atmosphere, layers

// A bit for each row from `top` down that is in `rows`.
fn row_bits(rows: vec2<u32>, top: u32) -> u32 {
    let within: vec2<u32> = clamp(rows, vec2(top), vec2(top + CHUNK_ROWS)) - top;
    let below: vec2<u32> = select(vec2(~0u) << within, vec2(0u), within == vec2(CHUNK_ROWS));
    return below.x & ~below.y;
}

// The rows in which a layer has anything opaque in this column: in most sprites, few.
fn opaque_rows(view: Frame, layer: Layer) -> vec2<u32> {
    let picture: Picture = layer.picture;
    let opaque: vec2<u32> = opaque_rows_of_column(picture, picture_column(picture, layer.u));
    let span: vec2<f32> = vec2<f32>(vec2<i32>(opaque)) / f32(i32(picture.height));
    // The margin keeps rounding from cutting off a row.
    let rows: vec2<u32> =
        rows_of_layer(view, layer, saturate(span + vec2(-0.01, 0.01) * layer.v_a_pixel));
    return select(vec2(0u), rows, layer.u >= 0.0 && layer.u < 1.0);
}

// What is the same all the way down one layer's column.
struct Stroke {
    first_texel: u32,
    texel_count: u32,
    texel_at_horizon: f32,
    texels_a_row: f32,
    tint: vec3<f32>,   // the layer's tint, dimmed by the fog
    light: vec3<f32>,  // the light, multiplied by `tint`
    haze: vec3<f32>,
    start: u32,        // the index of the column's top pixel in the target
}

fn make_stroke(view: Frame, x: u32, layer: Layer) -> Stroke {
    let picture: Picture = layer.picture;
    let clear: f32 = clarity(view, layer.depth);
    let tint: vec3<f32> = tint_of(layer) * clear;
    return Stroke(
        column_texel(picture, picture_column(picture, layer.u)),
        picture.height,
        f32(i32(picture.height)) * layer.v_at_horizon,
        f32(i32(picture.height)) * layer.v_a_pixel,
        tint,
        tint * light_at_depth(view, x, ON_UPRIGHT, layer.depth),
        channels(view.fog_colour) * (1.0 - clear),
        column_start(view.size.y, x),
    );
}

fn texel_in_row(view: Frame, stroke: Stroke, y: u32) -> u32 {
    let below: f32 = f32(i32(y)) + 0.5 - view.centre.y;
    let v: f32 = stroke.texel_at_horizon + below * stroke.texels_a_row;
    return texel_at(stroke.first_texel + index_below(v, stroke.texel_count));
}

// Draws a texel if it is opaque, and then returns `bit`. With no bit it draws nothing.
fn paint(stroke: Stroke, y: u32, texel: u32, bit: u32) -> u32 {
    let shown: u32 = select(0u, bit, i32(texel) < 0);
    if shown != 0u {
        var colour: u32 = texel;
        if SHADES_SPRITES {
            let scale: vec3<f32> = select(stroke.light, stroke.tint, (texel & TAKES_LIGHT) == 0u);
            colour = pack_colour(channels(texel) * scale + stroke.haze);
        }
        pixels[pixel_index(stroke.start, y)] = colour;
    }
    return shown;
}

// Draws the `wanted` rows, and returns those that were opaque. It takes two at a time, so that the
// waits for their texels overlap.
fn draw(view: Frame, stroke: Stroke, top: u32, wanted: u32) -> u32 {
    var covered: u32 = 0u;
    var left: u32 = wanted;
    while left != 0u {
        let later: u32 = left & (left - 1u);
        let rest: u32 = later & (later - 1u);
        let y: vec2<u32> = top + vec2(lowest_bit(left), lowest_bit(later));
        let first: u32 = texel_in_row(view, stroke, y.x);
        let second: u32 = texel_in_row(view, stroke, y.y);
        covered |= paint(stroke, y.x, first, left ^ later);
        covered |= paint(stroke, y.y, second, later ^ rest);
        left = rest;
        if left == 0u {
            break;
        }
    }
    return covered;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn draw_sprites(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(num_workgroups) workgroups: vec3<u32>,
) {
    let view: Frame = frame;
    let x: u32 = own_column(view, id.x, 1u);
    if x >= view.size.x {
        return;
    }
    let queue: Queue = load_queue(view, x);
    let rows: vec2<u32> = rows_of_queue(view, queue, own_strip(id, workgroups));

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
            let wanted: u32 = uncovered & row_bits(opaque_rows(view, layer), top);
            uncovered ^= draw(view, make_stroke(view, x, layer), top, wanted);
            if uncovered == 0u || (sprite == queue.sprites.y && window == queue.windows.y) {
                break;
            }
        }
    }
}

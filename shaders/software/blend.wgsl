// Draws sprites and windows over the walls with smoothed texels. Their edges are then partly
// covered and have to be blended, so unlike `sprites.wgsl` this goes from the farthest to the
// nearest.
//
// Includes: texels, sampling, atmosphere, layers

fn tinted(texel: Texel, layer: Layer) -> Texel {
    return Texel(texel.colour * vec4(tint_of(layer), 1.0), texel.glow);
}

fn blend(view: Frame, queue: Queue, layer: Layer, strip: vec2<u32>) {
    let light: vec3<f32> = light_at_depth(view, queue.x, ON_UPRIGHT, layer.depth);
    let footprint: Footprint =
        Footprint(vec2(layer.u_a_pixel, 0.0), vec2(0.0, layer.v_a_pixel), vec2(false));
    let lengths: vec2<f32> = footprint_lengths(layer.picture, footprint);
    // Halfway between blurring a window that is seen from the side, and letting it shimmer.
    let sampling: Sampling = one_tap(layer.picture, footprint, sqrt(lengths.x * lengths.y));

    let start: u32 = column_start(view.size.y, queue.x);
    let rows: vec2<u32> = clamp(rows_of_layer(view, layer, vec2(0.0, 1.0)), strip.xx, strip.yy);
    for (var y: u32 = rows.x; y < rows.y; y++) {
        let v: f32 = layer.v_at_horizon + (f32(y) + 0.5 - view.centre.y) * layer.v_a_pixel;
        let texel: Texel = tinted(sample_smooth(layer.picture, sampling, vec2(layer.u, v)), layer);
        if texel.colour.a > 0.0 {
            let behind: vec3<f32> = unpack4x8unorm(pixels[pixel_index(start, y)]).rgb;
            let seen: vec3<f32> = as_seen(view, texel.colour, texel.glow, light, layer.depth);
            let colour: vec3<f32> = seen + behind * (1.0 - texel.colour.a);
            pixels[pixel_index(start, y)] = pack_colour(colour * 255.0);
        }
    }
}

fn can_show(view: Frame, queue: Queue, depth: f32, strip: vec2<u32>) -> bool {
    let rows: vec2<u32> = rows_at_depth(view, depth);
    return depth < queue.wall_depth && max(rows.x, strip.x) < min(rows.y, strip.y);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn blend_sprites(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(num_workgroups) workgroups: vec3<u32>,
) {
    let view: Frame = frame;
    let x: u32 = own_column(view, id.x, 1u);
    if x >= view.size.x {
        return;
    }
    let queue: Queue = load_queue(view, x);
    let strip: vec2<u32> = rows_of_queue(view, queue, own_strip(id, workgroups));

    var sprite: u32 = queue.sprites.x;
    while sprite < queue.sprites.y && can_show(view, queue, entry_depth(sprite), strip) {
        sprite++;
    }
    var window: u32 = queue.windows.y;
    while sprite > queue.sprites.x || window > queue.windows.x {
        var layer: Layer = sprite_layer(view, queue, max(sprite, 1u) - 1u);
        var is_window: bool = false;
        if HAS_WINDOWS && window > queue.windows.x {
            let pane: Layer = window_layer(view, queue, window - 1u);
            is_window = sprite == queue.sprites.x || pane.depth >= layer.depth;
            if is_window {
                layer = pane;
            }
        }
        window -= u32(is_window);
        sprite -= u32(!is_window);
        if layer.u >= 0.0 && layer.u < 1.0 {
            blend(view, queue, layer, strip);
        }
    }
}

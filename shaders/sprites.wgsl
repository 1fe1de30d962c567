// Draws each bin's sprites over the walls, nearest first. An invocation takes one column, 32 rows
// at a time, with a bit for each row that is still uncovered, so a pixel is written at most once.

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage, read> columns: array<Column>;
@group(0) @binding(2) var<storage, read> bins: array<Bin>;
@group(0) @binding(3) var<storage, read> entries: array<Entry>;
@group(0) @binding(4) var<storage, read> sprites: array<Sprite>;
@group(0) @binding(5) var<storage, read> textures: array<Texture>;
@group(0) @binding(6) var<storage, read> texels: array<u32>;
@group(0) @binding(7) var<storage, read_write> pixels: array<u32>;

// A bit for each row from `top` down that is in `rows`.
fn row_bits(rows: vec2<u32>, top: u32) -> u32 {
    let within: vec2<u32> = clamp(rows, vec2(top), vec2(top + CHUNK_ROWS)) - top;
    let below: vec2<u32> = select(vec2(~0u) << within, vec2(0u), within == vec2(CHUNK_ROWS));
    return below.x & ~below.y;
}

// Draws the `wanted` rows of one sprite's column, and returns those that were opaque.
fn draw(view: Frame, entry: Entry, u: f32, x: u32, top: u32, wanted: u32) -> u32 {
    let texture: Texture = textures[sprites[entry.sprite].texture];
    let column: u32 = texture_column(texture, u);
    let first_texel: u32 = texture.first_texel + column * texture.height;
    let texel_count: f32 = f32(texture.height);
    let texels_a_row: f32 = texel_count * entry.depth / view.focal_length;
    let texel_at_horizon: f32 = texel_count * (1.0 - view.eye_height);

    // Most of a sprite is usually empty. The margin keeps rounding from cutting off a row.
    let opaque: u32 = texels[texture.first_texel + texture.width * texture.height + column];
    let span: vec2<f32> = (vec2<f32>(unpack_range(opaque)) - texel_at_horizon) / texels_a_row;
    let rows: vec2<u32> = pixels_within(view.centre.y + span + vec2(-0.5, 0.5), view.size.y);
    let visited: u32 = select(wanted & row_bits(rows, top), 0u, opaque == 0u);

    var covered: u32 = 0u;
    let start: u32 = column_start(view, x);
    let end: u32 = CHUNK_ROWS - countLeadingZeros(visited);
    for (var row: u32 = countTrailingZeros(visited); row < end; row++) {
        let v: f32 = texel_at_horizon + (f32(top + row) + 0.5 - view.centre.y) * texels_a_row;
        let texel: u32 = texels[first_texel + u32(clamp(v, 0.0, texel_count - 1.0))];
        let bit: u32 = visited & (1u << row);
        if texel >= 0x80000000u && bit != 0u {
            pixels[start + (top + row) * PANEL_COLUMNS] = texel;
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
    let bin: Bin = bins[id.x / BIN_COLUMNS];
    let skipped: u32 = view.round * view.round_entries;
    if skipped >= bin.entry_count {
        return;
    }
    let first: u32 = bin.first_entry + skipped;
    let end: u32 = first + min(bin.entry_count - skipped, view.round_entries);
    let wall_depth: f32 = columns[id.x].depth;
    let slope: f32 = ray_slope(view, id.x);

    // Every sprite's rows lie within those of any nearer one.
    let strip: vec2<u32> = (id.y + vec2(0u, 1u)) * view.sprite_rows;
    let rows: vec2<u32> = clamp(rows_at_depth(view, entries[first].depth), strip.xx, strip.yy);

    for (var top: u32 = rows.x; top < rows.y; top += CHUNK_ROWS) {
        var uncovered: u32 = row_bits(rows, top);
        for (var index: u32 = first; index < end; index++) {
            let entry: Entry = entries[index];
            let wanted: u32 = uncovered & row_bits(rows_at_depth(view, entry.depth), top);
            if wanted == 0u || entry.depth >= wall_depth {
                break;
            }
            let u: f32 = slope * entry.depth - entry.lateral + 0.5;
            if u >= 0.0 && u < 1.0 {
                uncovered ^= draw(view, entry, u, id.x, top, wanted);
            }
        }
    }
}

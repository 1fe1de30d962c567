// Draws ceiling, walls and floor smoothly; `shade.wgsl` draws them with exact texels. An invocation
// runs down a strip of one column.
//
// Includes: texels, sampling, atmosphere

override STRIP_ROWS: u32 = 16u;

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage, read> columns: array<Column>;
@group(0) @binding(2) var<storage, read_write> pixels: array<u32>;

// What is the same all the way down a column.
struct Strip {
    x: u32,
    ray: vec2<f32>,
    wall_depth: f32,
    edge_share: f32,
    floor: Picture,
    ceiling: Picture,
    sky_u: f32,
}

struct Wall {
    row: u32,  // its row of the column buffer
    depth: f32,
    u: f32,
    v_a_pixel: f32,
    ends: vec2<f32>,  // its top and its foot, in rows below the horizon
    picture: Picture,
    sampling: Sampling,
}

// What one pixel shows of one surface.
struct Fragment {
    picture: Picture,
    sampling: Sampling,
    centre: vec2<f32>,  // the pixel's centre on the picture
    depth: f32,
}

fn load_wall(view: Frame, row: u32, x: u32) -> Wall {
    let column: Column = columns[column_index(view, row, x)];
    let picture: Picture = unpack_picture(column.first_texel, column.sides);
    let v_a_pixel: f32 = column.depth / view.focal_length;
    let footprint: Footprint =
        Footprint(vec2(column.u_a_pixel, 0.0), vec2(0.0, v_a_pixel), vec2(true, false));
    return Wall(
        row,
        column.depth,
        saturate(column.u),
        v_a_pixel,
        vec2(view.eye_height - 1.0, view.eye_height) * view.focal_length / column.depth,
        picture,
        several_taps(picture, footprint),
    );
}

// `below` is the pixel's distance below the horizon, here and further on.
fn wall_fragment(view: Frame, wall: Wall, below: f32) -> Fragment {
    let v: f32 = 1.0 - view.eye_height + below * wall.v_a_pixel;
    return Fragment(wall.picture, wall.sampling, vec2(wall.u, v), wall.depth);
}

fn plane_fragment(view: Frame, strip: Strip, wall: Wall, below: f32) -> Fragment {
    let is_floor: bool = below >= 0.0;
    let rows: f32 = max(abs(below), 1e-3);
    let drop: f32 = select(1.0 - view.eye_height, view.eye_height, is_floor);
    let depth: f32 = min(drop * view.focal_length / rows, wall.depth);
    var picture: Picture = strip.ceiling;
    var centre: vec2<f32> = view.camera_offset + strip.ray * depth;
    var footprint: Footprint = Footprint(
        right_of(view.forward) * (depth / view.focal_length),
        strip.ray * (depth / rows),
        vec2(true),
    );
    if is_floor {
        picture = strip.floor;
    } else if HAS_SKY {
        let run: f32 = sky_run(view, strip.ray);
        centre = vec2(strip.sky_u, run / (run + rows));
        // At least a texel, since a sky looks better soft than crisp.
        let pixel: vec2<f32> = max(
            vec2(1.0 / (TAU * view.focal_length), centre.y * centre.y / run),
            1.0 / size_of(picture),
        );
        footprint = Footprint(vec2(pixel.x, 0.0), vec2(0.0, pixel.y), vec2(true, false));
    }
    return Fragment(picture, several_taps(picture, footprint), centre, depth);
}

fn shade_fragment(view: Frame, strip: Strip, wall: Wall, is_wall: bool, below: f32) -> vec3<f32> {
    var fragment: Fragment = wall_fragment(view, wall, below);
    if HAS_TEXTURED_PLANE | IS_SHADED {
        if !is_wall {
            fragment = plane_fragment(view, strip, wall, below);
        }
    }
    let is_floor: bool = !is_wall && below >= 0.0;
    let is_ceiling: bool = !is_wall && below < 0.0;

    var texel: Texel = unpack_texel(select(view.ceiling, view.floor, is_floor));
    if is_wall || (is_floor && HAS_FLOOR) || (is_ceiling && (HAS_CEILING || HAS_SKY)) {
        texel = sample_smooth(fragment.picture, fragment.sampling, fragment.centre);
    }
    var light: vec3<f32>;
    if is_wall {
        light = light_on_wall(strip.x, wall.row, 1.0 - fragment.centre.y);
    } else {
        let receiver: u32 = select(ON_CEILING, ON_FLOOR, is_floor);
        light = light_at_depth(view, strip.x, receiver, min(fragment.depth, strip.wall_depth));
    }
    let seen: vec3<f32> = as_seen(view, texel.colour, texel.glow, light, fragment.depth);
    return select(seen, texel.colour.rgb, HAS_SKY && is_ceiling);
}

// How much of a pixel's height a wall covers.
fn wall_cover(wall: Wall, below: f32) -> f32 {
    return saturate(wall.ends.y - below + 0.5) - saturate(wall.ends.x - below + 0.5);
}

// A pixel on an edge is shared by up to two walls, and by the plane beyond each.
fn shade_smooth_pixel(view: Frame, strip: Strip, wall: Wall, edge: Wall, below: f32) -> vec3<f32> {
    let covers: vec2<f32> = vec2(wall_cover(wall, below), wall_cover(edge, below));
    let shares: vec2<f32> = vec2(1.0 - strip.edge_share, strip.edge_share);
    var weights: vec4<f32> = vec4(covers * shares, (1.0 - covers) * shares);
    var colour: vec3<f32> = vec3(0.0);
    // Only the shares that exist take a turn, which for most pixels is one.
    while any(weights > vec4(0.0)) {
        let exists: vec4<bool> = weights > vec4(0.0);
        let is_taken: vec4<bool> = vec4(false, exists.x, any(exists.xy), any(exists.xyz));
        let is_chosen: vec4<bool> = exists & !is_taken;
        var shown: Wall = wall;
        if any(is_chosen.yw) {
            shown = edge;
        }
        let weight: f32 = dot(weights, vec4<f32>(is_chosen));
        colour += weight * shade_fragment(view, strip, shown, any(is_chosen.xy), below);
        weights = select(weights, vec4(0.0), is_chosen);
        if !any(weights > vec4(0.0)) {
            break;
        }
    }
    return colour;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn shade_surfaces(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(num_workgroups) workgroups: vec3<u32>,
) {
    let view: Frame = frame;
    let x: u32 = own_column(view, id.x, 1u);
    if x >= view.size.x {
        return;
    }
    let wall: Wall = load_wall(view, 0u, x);
    let edge_share: f32 = columns[x].edge_share;
    let edge: Wall = load_wall(view, select(0u, EDGE_ROW, edge_share > 0.0), x);
    let ray: vec2<f32> = ray_at(view, ray_slope(view, x));
    let strip: Strip = Strip(
        x,
        ray,
        wall.depth,
        edge_share,
        floor_picture(view),
        ceiling_picture(view),
        sky_u(ray),
    );

    let start: u32 = column_start(view.size.y, x);
    let own_rows: vec2<u32> =
        min((own_strip(id, workgroups) + vec2(0u, 1u)) * STRIP_ROWS, vec2(view.size.y));
    var shaded: vec2<u32> = own_rows;
    if !(HAS_TEXTURED_PLANE | IS_SHADED) {
        // Flat colours need only be stored, from a row beyond the nearer wall's edge.
        let walls: vec2<u32> = rows_at_depth(view, min(wall.depth, edge.depth));
        shaded = clamp(vec2(max(walls.x, 1u) - 1u, walls.y + 1u), own_rows.xx, own_rows.yy);
        for (var y: u32 = own_rows.x; y < shaded.x; y++) {
            pixels[pixel_index(start, y)] = view.ceiling;
        }
        for (var y: u32 = shaded.y; y < own_rows.y; y++) {
            pixels[pixel_index(start, y)] = view.floor;
        }
    }
    for (var y: u32 = shaded.x; y < shaded.y; y++) {
        let below: f32 = f32(y) + 0.5 - view.centre.y;
        let colour: vec3<f32> = shade_smooth_pixel(view, strip, wall, edge, below);
        pixels[pixel_index(start, y)] = pack_colour(colour * 255.0);
    }
}

// Stretches a picture that was drawn small over the whole target, and fades it. It is dispatched
// like `shade`. Each row of the source is read once, however many rows it becomes.
//
// Includes: store

override STRIP_ROWS: u32 = 16u;

@group(0) @binding(0) var<uniform> canvas: Canvas;
// A copy of the target.
@group(0) @binding(1) var backdrop: texture_storage_2d<r32uint, read>;

// Where four columns of the target lie in the source.
struct Taps {
    left: vec4<u32>,
    right: vec4<u32>,
    weight: vec4<u32>,  // the weight of the right one, in 256ths
}

// The source's coordinate, in 256ths, of a pixel's centre along `axis`. Smoothing measures from
// the source's centres. The half keeps a centre that is exactly on a border from falling short.
fn in_source(view: Canvas, pixel: vec4<u32>, axis: u32) -> vec4<u32> {
    let scale: f32 = 256.0 * f32(view.source_picture[axis]) / f32(view.picture[axis]);
    let at: vec4<i32> = vec4<i32>((vec4<f32>(vec4<i32>(pixel)) + 0.5) * scale + 0.5);
    return vec4<u32>(select(at, max(at - 128, vec4(0)), IS_SMOOTH));
}

fn starts(view: Canvas, x: vec4<u32>) -> vec4<u32> {
    let within: vec4<u32> = min(x, vec4(view.source_picture.x - 1u));
    return within / PANEL_COLUMNS * PANEL_COLUMNS * view.source_rows + within % PANEL_COLUMNS;
}

fn find_taps(view: Canvas, x: u32) -> Taps {
    let at: vec4<u32> = in_source(view, x + vec4(0u, 1u, 2u, 3u), 0u);
    return Taps(starts(view, at / 256u), starts(view, at / 256u + 1u), at % 256u);
}

// Blends four pairs of colours. Blue and red are far enough apart to share one multiplication.
fn mix_colours(a: vec4<u32>, b: vec4<u32>, weight: vec4<u32>) -> vec4<u32> {
    let outer: vec4<u32> = vec4(0xff00ffu);
    let inner: vec4<u32> = vec4(0xff00u);
    let blue_and_red: vec4<u32> = (a & outer) * (256u - weight) + (b & outer) * weight + 0x800080u;
    let green: vec4<u32> = (a & inner) * (256u - weight) + (b & inner) * weight + 0x8000u;
    return ((blue_and_red >> vec4(8u)) & outer) | ((green >> vec4(8u)) & inner) | vec4(0xff000000u);
}

fn read_four(at: vec4<u32>) -> vec4<u32> {
    return vec4(
        textureLoad(backdrop, in_table(at.x)).x,
        textureLoad(backdrop, in_table(at.y)).x,
        textureLoad(backdrop, in_table(at.z)).x,
        textureLoad(backdrop, in_table(at.w)).x,
    );
}

fn read_row(view: Canvas, taps: Taps, row: u32) -> vec4<u32> {
    let offset: u32 = min(row - view.source_top, view.source_rows - 1u) * PANEL_COLUMNS;
    var colours: vec4<u32> = read_four(taps.left + offset);
    if IS_SMOOTH {
        colours = mix_colours(colours, read_four(taps.right + offset), taps.weight);
    }
    return mix_colours(colours, vec4(0u), vec4(u32(i32(view.fade * 256.0 + 0.5))));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn enlarge(@builtin(global_invocation_id) id: vec3<u32>) {
    let view: Canvas = canvas;
    let x: u32 = id.x * 8u;
    if x >= view.size.x {
        return;
    }
    let left: Taps = find_taps(view, x);
    let right: Taps = find_taps(view, x + 4u);
    let start: u32 = column_start(view.size.y, x) / 8u;
    let strip_end: u32 = min((id.y + 1u) * STRIP_ROWS, view.size.y);

    var y: u32 = id.y * STRIP_ROWS;
    var at: u32 = in_source(view, vec4(view.top + y), 1u).x;
    var row: u32 = at / 256u;
    var next: array<vec4<u32>, 2> = array(read_row(view, left, row), read_row(view, right, row));
    for (; y < strip_end; row++) {
        let upper: array<vec4<u32>, 2> = next;
        next = array(read_row(view, left, row + 1u), read_row(view, right, row + 1u));
        while y < strip_end && at / 256u == row {
            let weight: vec4<u32> = vec4(at % 256u);
            store_eight(
                start + y * (PANEL_COLUMNS / 8u),
                select(upper[0], mix_colours(upper[0], next[0], weight), IS_SMOOTH),
                select(upper[1], mix_colours(upper[1], next[1], weight), IS_SMOOTH),
            );
            y++;
            at = in_source(view, vec4(view.top + y), 1u).x;
        }
    }
}

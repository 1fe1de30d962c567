// Cuts each face whose texture has trims into a span for each run of storeys that are alike, so
// that no later pass has to know of trims. One invocation takes one column.
//
// A column's spans fill its last slots: the lists that its liquids reflect, and then its own. So it
// first counts how many slots they will need, and then rewrites them in order from that far back,
// which never overtakes what is still to be read.
//
// Includes: grid, storeys

@group(0) @binding(4) var<storage, read_write> spans: array<Span>;
@group(0) @binding(5) var<storage, read_write> columns: array<Column>;

// Storeys end on sixteenths, so this far below one is inside the next.
const HALF_STEP: f32 = 1.0 / 32.0;

// Whose view a list is: the camera's, or that of the eye beneath a liquid.
struct Viewer {
    x: u32,
    height: f32,
    horizon: f32,
}

var<private> is_counting: bool;
var<private> next_slot: u32;

fn put(x: u32, span: Span) {
    if !is_counting {
        spans[span_index(x, next_slot)] = span;
    }
    next_slot++;
}

// As in `raycast.wgsl`, spans end on whole rows, or on sixteenths with the smooth filter.
fn snap(row: f32) -> f32 {
    let grain: f32 = mix(1.0, 1.0 / 16.0, frame.softness);
    return ceil(row / grain - 0.5) * grain;
}

// Puts the storeys of a face that begins at the row `start`, from the top down.
fn cut_face(viewer: Viewer, face: Span, start: f32) {
    let wall: Wall = wall_of(face, ray_through(f32(viewer.x) + 0.5));
    let scale: f32 = frame.focal_length / face.depth;
    let ends: vec2<f32> = heights_of(face);
    let first: f32 = viewer.height - (start - viewer.horizon) / scale;
    var storey: Storey = storey_at(wall, face, min(max(first, ends.x), ends.y - HALF_STEP));
    var top: f32 = start;
    while top < face.bottom {
        let foot: f32 = snap(fma(viewer.height - storey.heights.x, scale, viewer.horizon));
        let bottom: f32 = select(min(foot, face.bottom), face.bottom, storey.heights.x <= ends.x);
        var next: Storey = storey_at(wall, face, storey.heights.x - HALF_STEP);
        if next.paint == storey.paint && bottom < face.bottom {
            next.heights.y = storey.heights.y;
        } else if bottom > top {
            let heights: u32 = pack_heights(clamp(storey.heights, ends.xx, ends.yy));
            let look: u32 = (face.look & ~PAINT_VALUE) | storey.paint;
            put(viewer.x, Span(bottom, face.depth, face.place, heights, look));
            top = bottom;
        }
        storey = next;
    }
}

fn cut_list(viewer: Viewer, slots: vec2<u32>, first_row: f32) {
    var top: f32 = first_row;
    for (var slot: u32 = slots.x; slot < slots.y; slot++) {
        let span: Span = spans[span_index(viewer.x, slot)];
        if has_trims(span) {
            cut_face(viewer, span, top);
        } else {
            put(viewer.x, span);
        }
        top = span.bottom;
    }
}

// Goes through all of a column's lists in the order of their slots. Returns where its own begins.
fn cut_column(x: u32) -> u32 {
    let first: u32 = columns[x].first_span;
    if HAS_LIQUID {
        // The lowest liquid's reflection comes first.
        for (var after: u32 = MAX_SPANS; after > first; after--) {
            let liquid: Span = spans[span_index(x, after - 1u)];
            if is_liquid(liquid) {
                let start: u32 = next_slot;
                let beneath: Viewer = Viewer(x, 2.0 * liquid.place - frame.eye.z, -frame.centre.y);
                cut_list(beneath, reflected_slots(liquid), -liquid.bottom);
                if !is_counting {
                    spans[span_index(x, after - 1u)].heights = start | (next_slot << 16u);
                }
            }
        }
    }
    let start: u32 = next_slot;
    cut_list(Viewer(x, frame.eye.z, frame.centre.y), vec2(first, MAX_SPANS), 0.0);
    return start;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn cut_storeys(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= frame.size.x {
        return;
    }
    is_counting = true;
    // A loop, so that the code is there only once. A column with too few slots keeps plain walls.
    loop {
        let first: u32 = cut_column(id.x);
        if !is_counting {
            columns[id.x].first_span = first;
        }
        if !is_counting || next_slot > MAX_SPANS {
            break;
        }
        is_counting = false;
        next_slot = MAX_SPANS - next_slot;
    }
}

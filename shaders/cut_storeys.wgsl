// Cuts each face whose texture has trims into a span for each run of storeys that are alike, so
// that no later pass has to know of trims. One invocation takes one column.
//
// `raycast.wgsl` leaves a column's lists in its last slots: those that its liquids reflect, and
// then its own. This writes new ones from the first slot on, and then moves the column's own back to the
// end, where later passes expect it. A list that does not fit stays as it was.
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

var<private> next_slot: u32;
// The first slot of the old lists.
var<private> end_of_room: u32;

fn put(x: u32, span: Span) {
    if next_slot < end_of_room {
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
    var storey: Storey = storey_at(wall, min(max(first, ends.x), ends.y - HALF_STEP));
    // The top of the run of storeys in hand, as a row and as a height.
    var top: f32 = start;
    var height: f32 = select(ends.y, wall.between.x, storey.foot == -FAR && wall.between.x > -FAR);
    loop {
        let foot: f32 = snap(fma(viewer.height - storey.foot, scale, viewer.horizon));
        let bottom: f32 = select(min(foot, face.bottom), face.bottom, storey.foot <= ends.x);
        let next: Storey = storey_at(wall, storey.foot - HALF_STEP);
        if next.paint != storey.paint || bottom == face.bottom {
            if bottom > top {
                let heights: u32 = pack_heights(vec2(max(storey.foot, ends.x), height));
                let look: u32 = (face.look & ~PAINT_VALUE) | storey.paint;
                put(viewer.x, Span(bottom, face.depth, face.place, heights, look));
                top = bottom;
            }
            height = storey.foot;
        }
        storey = next;
        continuing {
            break if top >= face.bottom;
        }
    }
}

// Writes a new list for an old one. Returns its slots, or the old one's if there is no room.
fn cut_list(viewer: Viewer, slots: vec2<u32>, first_row: f32) -> vec2<u32> {
    let start: u32 = next_slot;
    var top: f32 = first_row;
    var slot: u32 = slots.x;
    loop {
        // A software driver pays for a branch that is not taken, so plain spans have their own
        // loop.
        var span: Span;
        var is_trimmed: bool;
        loop {
            span = spans[span_index(viewer.x, slot)];
            is_trimmed = has_trims(span);
            slot++;
            if !is_trimmed {
                put(viewer.x, span);
                top = span.bottom;
            }
            continuing {
                break if is_trimmed || slot >= slots.y;
            }
        }
        if is_trimmed {
            cut_face(viewer, span, top);
            top = span.bottom;
        }
        continuing {
            break if slot >= slots.y;
        }
    }
    return select(slots, vec2(start, next_slot), next_slot <= end_of_room);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn cut_storeys(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= frame.size.x {
        return;
    }
    let first: u32 = columns[id.x].first_span;
    end_of_room = first;
    if HAS_LIQUID {
        // The lowest liquid's reflection is in the earliest slots, so it has to be found first.
        var slot: u32 = MAX_SPANS;
        loop {
            var is_found: bool = false;
            while slot > first && !is_found {
                slot--;
                is_found = (spans[span_index(id.x, slot)].look & LIQUID) != 0u;
            }
            if !is_found {
                break;
            }
            let liquid: Span = spans[span_index(id.x, slot)];
            let beneath: Viewer = Viewer(id.x, 2.0 * liquid.place - frame.eye.z, -frame.centre.y);
            end_of_room = min(end_of_room, reflected_slots(liquid).x);
            let slots: vec2<u32> = cut_list(beneath, reflected_slots(liquid), -liquid.bottom);
            spans[span_index(id.x, slot)].heights = slots.x | (slots.y << 16u);
        }
    }
    let camera: Viewer = Viewer(id.x, frame.eye.z, frame.centre.y);
    let own: vec2<u32> = cut_list(camera, vec2(first, MAX_SPANS), 0.0);
    let shift: u32 = MAX_SPANS - own.y;
    for (var after: u32 = own.y; after > own.x; after--) {
        spans[span_index(id.x, after - 1u + shift)] = spans[span_index(id.x, after - 1u)];
    }
    columns[id.x].first_span = own.x + shift;
}

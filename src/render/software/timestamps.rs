//! Once anything has been drawn to a window, Mesa's software Vulkan reads the clock for a timestamp
//! only when two more have been asked for. Each pass would get the time of the next.

/// Writes the stamp at `start` now, and then the two from `spare` on, which push it through. Those
/// at the start of the next pass do the same for this one's end.
pub(in crate::render) fn stamp_promptly(
    commands: &mut wgpu::CommandEncoder,
    query_set: &wgpu::QuerySet,
    start: u32,
    spare: u32,
) {
    for (first, second) in [(start, None), (spare, Some(spare + 1))] {
        let timestamp_writes = Some(wgpu::ComputePassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(first),
            end_of_pass_write_index: second,
        });
        commands.begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes });
    }
}

//! Compiling shaders on another thread, so that the window answers meanwhile.
//!
//! The renderer itself goes to that thread for each job. Between two jobs it is back and the device
//! is idle, which is when the loading screen can be drawn without waiting.

use std::collections::VecDeque;

use crate::Error;
use crate::platform::test_switches;
use crate::platform::threads::Task;
use crate::render::{Renderer, UserCode};
use crate::scene::Scene;

pub(super) enum Job {
    /// Compile all that play in such a scene can need.
    WarmUp(Box<Scene>),
    /// Swap in a user's shaders or effects. If the adapter refuses them, the old ones stay.
    Apply(UserCode),
}

/// A job, and how it went.
type Finished = (Job, Result<(), Error>);

pub(super) struct Compiler {
    /// It is absent exactly while a job is running.
    renderer: Option<Renderer>,
    running: Option<Task<(Renderer, Finished)>>,
    waiting: VecDeque<Job>,
    /// How many jobs have finished since there was last nothing to do.
    finished: usize,
}

impl Compiler {
    pub(super) fn new(renderer: Renderer) -> Self {
        Self { renderer: Some(renderer), running: None, waiting: VecDeque::new(), finished: 0 }
    }

    /// While this is `None`, the device must be left alone.
    pub(super) fn renderer(&mut self) -> Option<&mut Renderer> {
        self.renderer.as_mut()
    }

    pub(super) fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub(super) fn has_work(&self) -> bool {
        self.is_running() || !self.waiting.is_empty()
    }

    /// From 0, before any job is known, to nearly 1. Finding the jobs counts as one that is done.
    pub(super) fn progress(&self) -> f32 {
        match self.waiting.len() {
            0 => 0.0,
            waiting => (self.finished + 1) as f32 / (self.finished + 1 + waiting) as f32,
        }
    }

    pub(super) fn add(&mut self, job: Job) {
        if !self.has_work() {
            self.finished = 0;
        }
        self.waiting.push_back(job);
    }

    pub(super) fn start_next(&mut self) {
        let Some(mut renderer) = self.renderer.take_if(|_| !self.waiting.is_empty()) else {
            return;
        };
        self.running = self.waiting.pop_front().map(|job| {
            Task::spawn(move || {
                test_switches::wait_while_compiler_is_stalled();
                let outcome = match &job {
                    Job::WarmUp(scene) => renderer.warm_up(std::iter::once(Scene::clone(scene))),
                    Job::Apply(code) => code.apply(&mut renderer),
                };
                (renderer, (job, outcome))
            })
        });
    }

    /// Returns a job that has just finished. It never waits.
    pub(super) fn take_finished(&mut self) -> Option<Finished> {
        let (renderer, finished) = self.running.take_if(|task| task.is_finished())?.join();
        (self.renderer, self.finished) = (Some(renderer), self.finished + 1);
        Some(finished)
    }
}

impl Drop for Compiler {
    /// A driver that is still compiling can crash when the process ends around it.
    fn drop(&mut self) {
        self.running.take().map(Task::join);
    }
}

//! `cameras.json`: the camera of each picture that `--poses` draws. Its fields are a promise, so
//! only add to them.

use std::io::Write;
use std::path::{Path, PathBuf};

use glam::UVec2;
use serde::Serialize;

use super::still::Extra;
use crate::Error;
use crate::level::Pose;
use crate::platform::output::OutputFile;
use crate::scene::Camera;

pub(super) const FILE_NAME: &str = "cameras.json";
const VERSION: u32 = 1;

#[derive(Serialize)]
pub(super) struct Cameras {
    version: u32,
    width: u32,
    height: u32,
    pictures: Vec<Picture>,
}

#[derive(Serialize)]
struct Picture {
    file: PathBuf,
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<PathBuf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    labels: Option<PathBuf>,
    pose: StoredPose,
    eye_height: f64,
    focal_length: f64,
    principal_point: [f64; 2],
}

#[derive(Serialize)]
struct StoredPose {
    x: f64,
    y: f64,
    yaw: f64,
    pitch: f64,
}

impl Cameras {
    pub(super) fn new(size: UVec2) -> Self {
        Self { version: VERSION, width: size.x, height: size.y, pictures: Vec::new() }
    }

    pub(super) fn add(&mut self, file: &Path, extras: &[Extra], pose: Pose, camera: &Camera) {
        let size = UVec2::new(self.width, self.height);
        let name = |extra: Extra| extras.contains(&extra).then(|| extra.beside(file));
        self.pictures.push(Picture {
            file: file.to_owned(),
            depth: name(Extra::Depth),
            labels: name(Extra::Labels),
            pose: StoredPose { x: pose.x, y: pose.y, yaw: pose.yaw, pitch: pose.pitch },
            eye_height: camera.eye_height,
            focal_length: camera.focal_length(size),
            principal_point: [f64::from(size.x) / 2.0, camera.horizon(size)],
        });
    }

    pub(super) fn save(&self, file: &OutputFile) -> Result<(), Error> {
        file.write(|writer| {
            serde_json::to_writer_pretty(&mut *writer, self)?;
            writeln!(writer)
        })
    }
}

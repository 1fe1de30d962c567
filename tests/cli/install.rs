//! `.ci/install`, on a pretend Debian machine whose `PATH` reaches no real `sudo` or `apt-get`.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::PathBuf;

use crate::sandbox::{Run, Sandbox};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/.ci/install");

const HARDWARE_GL: &str = "echo 'Radeon [gl, other] Mesa'";
const HARDWARE_VULKAN: &str = "echo 'GeForce [vulkan, discrete] NVIDIA'";
const SOFTWARE_GL: &str = "echo 'llvmpipe [gl, software] Mesa'";
const NO_ADAPTER: &str = "exit 3";

const WILLING_SUDO: &str = r#"[ "$1" = -n ] && shift; [ "$1" = true ] || exec "$@""#;
const WORKING_APT: &str = r#"echo "$*" >> apt.log"#;

fn real(program: &str) -> PathBuf {
    let folders = std::env::var_os("PATH").unwrap();
    std::env::split_paths(&folders).map(|it| it.join(program)).find(|it| it.is_file()).unwrap()
}

struct Machine(Sandbox);

impl Machine {
    /// The user is not root and has no `sudo`. Only the packages in the file `installed` are there.
    fn new(list_adapters: &str) -> Self {
        let machine = Self(Sandbox::new());
        fs::create_dir(machine.0.path("bin")).unwrap();
        for program in ["bash", "env", "grep"] {
            symlink(real(program), machine.0.path("bin").join(program)).unwrap();
        }
        machine.0.write("installed", "");
        machine.0.write("apt.log", "");
        machine
            .with("dpkg-query", r#"grep -qx "$3" installed && printf 'installed '"#)
            .with("apt-get", WORKING_APT)
            .with("id", "echo 1000")
            .with("cub3d", list_adapters)
    }

    fn with(self, program: &str, script: &str) -> Self {
        self.0.write("stand-in", format!("#!/bin/sh\n{script}\n"));
        // Another process makes the copy. A file that this one wrote could still be open in a child
        // that another test has just forked, and an open file cannot be run.
        let mut copy = self.0.program("install");
        copy.args(["-m", "755", "stand-in", &format!("bin/{program}")]);
        Run::of(copy).succeeds();
        self
    }

    /// `display` names the variable that the user's desktop sets.
    fn install(&self, purpose: &str, display: Option<&str>) -> Run {
        let mut command = self.0.program(SCRIPT);
        command.args([purpose, "cub3d"]).env("PATH", self.0.path("bin"));
        command.envs(display.map(|name| (name, "pretend")));
        Run::of(command)
    }

    fn apt_log(&self) -> String {
        fs::read_to_string(self.0.path("apt.log")).unwrap()
    }
}

#[test]
fn whatever_stops_an_install_is_named_and_only_ci_fails() {
    let machine = || Machine::new(NO_ADAPTER);
    // This one leaves a mark if it is allowed to prompt.
    let wants_a_password = r#"[ "$1" = -n ] || echo prompted >> apt.log; exit 1"#;
    for (machine, obstacle) in [
        (machine(), "there is no sudo"),
        (machine().with("sudo", "exit 1"), "sudo refused"),
        (machine().with("sudo", wants_a_password), "needs a password"),
        (machine().with("sudo", WILLING_SUDO).with("apt-get", "exit 100"), "apt-get failed"),
        (machine().with("id", "echo 0").with("apt-get", "exit 100"), "apt-get failed"),
    ] {
        for (purpose, code, consequence) in [
            ("build", 0, "Without gcc libc6-dev, Cargo cannot link"),
            ("run", 0, "Without mesa-vulkan-drivers libvulkan1, nothing can be drawn"),
            ("test", 0, "Without xvfb, the tests that open a window will fail"),
            ("test", 0, "Without ffmpeg, the tests of video will fail"),
            ("ci", 1, "cannot be tested on both Vulkan and GL"),
        ] {
            let run = machine.install(purpose, None);
            assert_eq!(run.code, Some(code), "{run:#?}");
            assert!(run.stderr.contains(obstacle) && run.stderr.contains(consequence), "{run:#?}");
            assert_eq!(run.stderr.contains("Going on"), code == 0, "{run:#?}");
        }
        assert_eq!(machine.apt_log(), "");
    }
}

#[test]
fn only_what_is_missing_is_installed_even_if_the_update_fails() {
    let failing_update = format!(r#"{WORKING_APT}; [ "$2" != update ]"#);
    for machine in [
        Machine::new(NO_ADAPTER).with("id", "echo 0"),
        Machine::new(NO_ADAPTER).with("sudo", WILLING_SUDO),
        Machine::new(NO_ADAPTER).with("sudo", WILLING_SUDO).with("apt-get", &failing_update),
    ] {
        machine.0.write("installed", "libvulkan1\n");
        let run = machine.install("run", None).succeeds();
        assert_eq!(run.stdout, "Installing missing system packages: mesa-vulkan-drivers\n");
        assert_eq!(run.stderr, "");
        let wanted = "-qq update\n-qq install --no-install-recommends mesa-vulkan-drivers\n";
        assert_eq!(machine.apt_log(), wanted);
    }
}

#[test]
fn a_driver_is_installed_only_where_no_adapter_suits_the_purpose() {
    for (adapter, purpose, display, needs_driver) in [
        (HARDWARE_VULKAN, "run", Some("WAYLAND_DISPLAY"), false),
        (HARDWARE_GL, "run", Some("WAYLAND_DISPLAY"), false),
        (SOFTWARE_GL, "run", Some("DISPLAY"), false),
        (SOFTWARE_GL, "run", Some("WAYLAND_DISPLAY"), true),
        (NO_ADAPTER, "run", Some("WAYLAND_DISPLAY"), true),
        (HARDWARE_VULKAN, "test", None, false),
        (SOFTWARE_GL, "test", None, true),
        (HARDWARE_VULKAN, "ci", None, true),
    ] {
        let machine = Machine::new(adapter).with("sudo", WILLING_SUDO);
        machine.install(purpose, display).succeeds();
        let count = machine.apt_log().matches("mesa-vulkan-drivers").count();
        assert_eq!(count, usize::from(needs_driver), "{adapter} {purpose} {display:?}");
    }
}

#[test]
fn a_machine_that_has_all_it_needs_is_left_alone_in_silence() {
    let programs = ["cc", "Xvfb", "openbox", "xdotool", "setxkbmap", "weston", "ffmpeg", "tiled"];
    let machine = Machine::new(HARDWARE_VULKAN).with("sudo", WILLING_SUDO);
    let machine = programs.into_iter().fold(machine, |machine, name| machine.with(name, ""));
    let libraries = "libx11-6\nlibx11-xcb1\nlibxcursor1\nlibxi6\nlibxkbcommon-x11-0\n";
    machine.0.write("installed", libraries);
    for purpose in ["build", "run", "test"] {
        let run = machine.install(purpose, Some("DISPLAY")).succeeds();
        assert_eq!([run.stdout, run.stderr, machine.apt_log()], ["", "", ""], "{purpose}");
    }
}

//! A private X server with a window manager, and the game's window on it.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use image::{Rgb, RgbImage};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, ImageFormat, MapState, Window,
};
use x11rb::rust_connection::RustConnection;

use crate::sandbox::Run;

pub const DISPLAY_SIZE: (u32, u32) = (1024, 768);
/// The colours of the loading screen: its ground, its letters and its empty bar.
pub const LOADING: [[u8; 3]; 3] = [[0; 3], [240, 196, 96], [58, 46, 40]];

/// Polls until `probe` gives a value. Its patience is no measure of speed, only a way not to hang.
#[track_caller]
pub fn eventually<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        if let Some(value) = probe() {
            return value;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Keeps a sandbox's command from the settings, the save and the sound server of whoever runs the
/// tests.
pub fn housed(mut command: Command) -> Command {
    let home = command.get_current_dir().unwrap().to_owned();
    command.env("XDG_CONFIG_HOME", home.join("config")).env("XDG_DATA_HOME", home.join("data"));
    command.env("PULSE_SERVER", format!("unix:{}", home.join("no-sound").display()));
    command
}

/// A child that does not outlive its test.
pub struct Process(Child);

impl Process {
    pub fn start(command: &mut Command) -> Self {
        let program = command.get_program().to_owned();
        Self(command.spawn().unwrap_or_else(|cause| {
            panic!("cannot start {program:?}, which `make test` installs: {cause}")
        }))
    }

    pub fn signal(&self, signal: &str) {
        let _ =
            Command::new("sh").args(["-c", &format!("kill -{signal} {}", self.0.id())]).status();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.0.try_wait().is_ok_and(|status| status.is_none()) {
            // Not SIGKILL, so that the X server removes its socket.
            self.signal("TERM");
            self.signal("CONT");
            let _ = self.0.wait();
        }
    }
}

pub struct Desktop {
    connection: RustConnection,
    display: String,
    _window_manager: Process,
    _server: Process,
}

impl Desktop {
    pub fn new() -> Self {
        let screen = format!("{}x{}x24", DISPLAY_SIZE.0, DISPLAY_SIZE.1);
        let options = ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", &screen];
        let mut server = Process::start(
            Command::new("Xvfb").args(options).stdout(Stdio::piped()).stderr(Stdio::null()),
        );
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let (connection, _) = x11rb::connect(Some(&display)).unwrap();

        // The startup command runs once the window manager is ready for windows.
        let mut openbox = Command::new("openbox");
        openbox.args(["--sm-disable", "--startup", "echo ready"]).env("DISPLAY", &display);
        let mut window_manager =
            Process::start(openbox.stdout(Stdio::piped()).stderr(Stdio::null()));
        assert!(
            BufReader::new(window_manager.0.stdout.as_mut().unwrap())
                .lines()
                .any(|line| line.unwrap() == "ready")
        );
        Self { connection, display, _window_manager: window_manager, _server: server }
    }

    /// Runs an X client to its end. The words of `line` are separated by spaces.
    pub fn run(&self, line: &str) {
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap());
        command.args(words).env("DISPLAY", &self.display);
        Run::of(command).succeeds();
    }

    pub fn attach(&self, command: Command) -> Command {
        let mut command = housed(command);
        command.env("DISPLAY", &self.display);
        command
    }

    /// Starts the game, and waits until its window has the focus.
    pub fn launch(&self, command: Command) -> Game<'_> {
        let process =
            Process::start(self.attach(command).stdout(Stdio::piped()).stderr(Stdio::piped()));
        let is_ours =
            |&window: &Window| self.property(window, "_NET_WM_PID") == Some(process.0.id());
        let window = eventually("the window", || self.active_window().filter(is_ours));
        Game { desktop: self, process, window }
    }

    fn atom(&self, name: &str) -> u32 {
        self.connection.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }

    fn property(&self, window: Window, name: &str) -> Option<u32> {
        let request =
            self.connection.get_property(false, window, self.atom(name), AtomEnum::ANY, 0, 1);
        request.ok()?.reply().ok()?.value32()?.next()
    }

    fn active_window(&self) -> Option<Window> {
        self.property(self.connection.setup().roots[0].root, "_NET_ACTIVE_WINDOW")
    }
}

pub struct Game<'a> {
    desktop: &'a Desktop,
    process: Process,
    window: Window,
}

impl Game<'_> {
    /// Runs an xdotool command such as `windowsize`, with this window as its first argument.
    pub fn tell(&self, action: &str, arguments: &str) {
        self.desktop.run(format!("xdotool {action} {} {arguments}", self.window).trim());
    }

    pub fn signal(&self, signal: &str) {
        self.process.signal(signal);
    }

    /// From now on, as if the disk filled up after so many bytes of any file.
    pub fn limit_files_to(&self, bytes: u32) {
        self.desktop.run(&format!("prlimit --pid {} --fsize={bytes}", self.process.0.id()));
    }

    pub fn focus(&self) {
        self.tell("windowactivate", "");
        eventually("the focus", || {
            self.desktop.active_window().filter(|&window| window == self.window)
        });
    }

    pub fn minimise(&self) {
        self.tell("windowminimize", "");
        self.wait_to_hide();
    }

    pub fn wait_to_hide(&self) {
        let state = || {
            self.desktop
                .connection
                .get_window_attributes(self.window)
                .unwrap()
                .reply()
                .unwrap()
                .map_state
        };
        eventually("the window to hide", || (state() != MapState::VIEWABLE).then_some(()));
    }

    /// Sends what a window manager sends for the close button.
    pub fn press_close_button(&self) {
        let Desktop { connection, .. } = self.desktop;
        let data = [self.desktop.atom("WM_DELETE_WINDOW"), 0, 0, 0, 0];
        let message =
            ClientMessageEvent::new(32, self.window, self.desktop.atom("WM_PROTOCOLS"), data);
        connection
            .send_event(false, self.window, EventMask::NO_EVENT, message)
            .unwrap()
            .check()
            .unwrap();
    }

    pub fn title(&self) -> String {
        let request = self.desktop.connection.get_property(
            false,
            self.window,
            self.desktop.atom("_NET_WM_NAME"),
            AtomEnum::ANY,
            0,
            256,
        );
        String::from_utf8(request.unwrap().reply().unwrap().value).unwrap()
    }

    pub fn size(&self) -> Option<(u32, u32)> {
        let geometry = self.desktop.connection.get_geometry(self.window).ok()?.reply().ok()?;
        Some((geometry.width.into(), geometry.height.into()))
    }

    pub fn screenshot(&self) -> Option<RgbImage> {
        let (width, height) = self.size()?;
        let request = self.desktop.connection.get_image(
            ImageFormat::Z_PIXMAP,
            self.window,
            0,
            0,
            width as u16,
            height as u16,
            !0,
        );
        let bytes = request.ok()?.reply().ok()?.data;
        Some(RgbImage::from_fn(width, height, |x, y| {
            Rgb([2, 1, 0].map(|channel| bytes[(y * width + x) as usize * 4 + channel]))
        }))
    }

    #[track_caller]
    pub fn wait_to_show(&self, what: &str, wanted: &RgbImage) {
        eventually(what, || self.screenshot().filter(|shown| shown == wanted));
    }

    /// The picture, once it has stayed the same for a while.
    #[track_caller]
    pub fn settled(&self) -> RgbImage {
        eventually("the picture to settle", || {
            let before = self.screenshot()?;
            std::thread::sleep(Duration::from_millis(400));
            self.screenshot().filter(|after| *after == before)
        })
    }

    /// Waits for the first frame, and for any fading to end.
    #[track_caller]
    pub fn first_still(&self) -> RgbImage {
        let is_drawn = |shown: &RgbImage| shown.pixels().any(|pixel| !LOADING.contains(&pixel.0));
        eventually("the first frame", || self.screenshot().filter(is_drawn));
        self.settled()
    }

    /// The processor time that it has used, in hundredths of a second.
    pub fn processor_time(&self) -> u64 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.process.0.id())).unwrap();
        stat.rsplit_once(") ")
            .unwrap()
            .1
            .split(' ')
            .skip(11)
            .take(2)
            .map(|ticks| ticks.parse::<u64>().unwrap())
            .sum()
    }

    pub fn wait_for_exit(mut self) -> Run {
        let child = &mut self.process.0;
        let code = eventually("the game to exit", || child.try_wait().unwrap()).code();
        let text = |pipe: &mut dyn Read| std::io::read_to_string(pipe).unwrap();
        Run {
            code,
            stdout: text(child.stdout.as_mut().unwrap()),
            stderr: text(child.stderr.as_mut().unwrap()),
        }
    }
}

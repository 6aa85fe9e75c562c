//! The scenarios, with the controller as a background script of `setup`.
//!
//! A crate whose controller is a `[[bin]]` needs only the last line. Cargo builds no example for a test, so this
//! program is the controller too.

mod controller;

fn main() -> std::process::ExitCode {
    if std::env::args().nth(1).is_some_and(|word| word == "--controller") {
        let run = async { controller::run(kube::Client::try_default().await.unwrap(), None).await };
        tokio::runtime::Runtime::new().unwrap().block_on(run);
    }
    // SAFETY: there is no other thread yet.
    #[expect(unsafe_code)]
    unsafe {
        std::env::set_var("CONTROLLER", std::env::current_exe().unwrap())
    };
    kubetrial::test_main("harness/examples/finalizer/scenarios")
}

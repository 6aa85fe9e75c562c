//! The process that holds the cluster: the test binary, started again and taken over before its `main`.

use std::os::fd::AsFd;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Context;
use rustix::process::Pid;
use tokio::net::UnixListener;
use tokio::signal::unix::{SignalKind, signal};
use tokio_util::task::TaskTracker;

use super::Environment;
use super::guest::{Guest, House};
use super::protocol::{CHARTER, Charter, SOCKET};
use crate::cli::{Stop, block_on};
use crate::runner::{Event, Plan, Resident};
use crate::scenario::Project;

const OWNER_POLL: Duration = Duration::from_millis(25);

/// libtest's `main` has no hook, and no other program of ours is sure to be on the machine.
#[expect(unsafe_code)]
#[used]
#[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func"))]
#[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = ".init_array"))]
static BEFORE_MAIN: extern "C" fn() = become_keeper_if_asked;

extern "C" fn become_keeper_if_asked() {
    let Ok(charter) = std::env::var(CHARTER) else { return };
    // SAFETY: `main` has not begun, so no other thread reads the environment.
    #[expect(unsafe_code)]
    unsafe {
        std::env::remove_var(CHARTER)
    };
    // Out of reach of the signals that end the test that started it.
    rustix::process::setsid().ok();
    std::process::exit(keep(&charter).map_or_else(|stop| stop.report() as i32, |()| 0));
}

fn keep(charter: &str) -> Result<(), Stop> {
    let charter: Charter = serde_json::from_str(charter).with_context(|| format!("{CHARTER} is not for you to set"))?;
    let (project, mut plan) = Environment::read().project(&charter.path)?;
    plan.targets.retain(|target| target.name == charter.target);
    let served = block_on(&plan.settings.host.clone(), serve(&charter, project, plan));
    for name in [SOCKET, crate::cluster::scratch::LOCK] {
        std::fs::remove_file(charter.folder.join(name)).ok();
    }
    std::fs::remove_dir(&charter.folder).ok();
    served?
}

async fn serve(charter: &Charter, project: Project, plan: Plan) -> Result<(), Stop> {
    // Rust ignores this signal only from `main` on.
    let _broken_pipes = signal(SignalKind::pipe()).context("cannot listen for signals")?;
    let listener = inherited_listener().context("cannot take the socket over")?;
    let troubles = Arc::new(Mutex::new(Vec::new()));
    let heard = troubles.clone();
    let hear = move |event| {
        if let Event::Trouble(trouble) = event {
            heard.lock().unwrap().push(trouble.failure);
        }
    };
    let ending = plan.settings.host.interrupted.clone();
    let house = Arc::new(House::new(Resident::new(plan, Arc::new(hear))?, project));
    let (connections, visits) = (TaskTracker::new(), TaskTracker::new());
    let is_deserted = || connections.is_empty() && Pid::from_raw(charter.owner).is_none_or(crate::process::has_ended);
    while !ending.is_cancelled() {
        match tokio::time::timeout(OWNER_POLL, listener.accept()).await {
            Ok(Ok((stream, _))) => _ = visits.spawn(Guest::new(stream, &connections, &ending).visit(house.clone())),
            Ok(Err(_)) => tokio::time::sleep(OWNER_POLL).await,
            Err(_) if is_deserted() => ending.cancel(),
            Err(_) => {}
        }
    }
    visits.close();
    visits.wait().await;
    house.close().await;
    let troubles = std::mem::take(&mut *troubles.lock().unwrap());
    if troubles.is_empty() { Ok(()) } else { Err(Stop(troubles)) }
}

fn inherited_listener() -> std::io::Result<UnixListener> {
    let listener = std::os::unix::net::UnixListener::from(std::io::stdin().as_fd().try_clone_to_owned()?);
    listener.set_nonblocking(true)?;
    UnixListener::from_std(listener)
}

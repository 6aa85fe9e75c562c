//! What a pod's containers are doing at a given age, as its annotations ask.

use std::time::Duration;

use serde_json::Value;

use crate::json::Json;

const SIMULATE: &str = "kubetrial/simulate";
const EXIT_CODE: &str = "kubetrial/exit-code";
const AFTER: &str = "kubetrial/after";
/// The kubelet restarts at once the first time, then waits this long, doubling up to `MAX_BACK_OFF`.
const FIRST_BACK_OFF: Duration = Duration::from_secs(10);
const MAX_BACK_OFF: Duration = Duration::from_secs(300);

#[derive(Debug, Clone, PartialEq)]
pub enum Containers {
    Waiting {
        reason: &'static str,
        message: String,
    },
    Running {
        ready: bool,
    },
    /// Exited, and will be started again.
    BackingOff {
        code: i64,
        pause: Duration,
    },
    Exited {
        code: i64,
    },
    /// The kubelet gave the pod up.
    Rejected {
        reason: &'static str,
        message: &'static str,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub struct Moment {
    pub containers: Containers,
    pub restarts: i64,
    /// The age at which this changes by itself.
    pub until: Option<Duration>,
}

impl From<Containers> for Moment {
    fn from(containers: Containers) -> Self {
        Self { containers, restarts: 0, until: None }
    }
}

/// `age` counts from when the containers could first start.
pub fn moment(pod: &Value, age: Duration) -> Moment {
    let mut moment = asked_for(pod, age)
        .unwrap_or_else(|message| Containers::Waiting { reason: "CreateContainerConfigError", message }.into());
    let Some(deadline) = pod["spec"]["activeDeadlineSeconds"].as_u64().map(Duration::from_secs) else { return moment };
    if age >= deadline {
        let message = "Pod was active on the node longer than the specified deadline";
        return Containers::Rejected { reason: "DeadlineExceeded", message }.into();
    }
    moment.until = Some(moment.until.map_or(deadline, |until| until.min(deadline)));
    moment
}

fn asked_for(pod: &Value, age: Duration) -> Result<Moment, String> {
    let annotation = |key: &str| pod["metadata"]["annotations"][key].as_str();
    let code = |default| {
        let parsed =
            annotation(EXIT_CODE).map(|text| text.parse::<u8>().map_err(|_| format!("{EXIT_CODE} must be 0 to 255")));
        parsed.unwrap_or(Ok(default)).map(i64::from)
    };
    let after =
        annotation(AFTER).map(|text| humantime::parse_duration(text).map_err(|error| format!("{AFTER}: {error}")));
    let after = after.transpose()?.unwrap_or_default();
    let in_job = pod.controller().is_some_and(|owner| owner["kind"] == "Job");
    match annotation(SIMULATE).unwrap_or(if in_job { "exit" } else { "run" }) {
        "run" if age < after => Ok(Moment { until: Some(after), ..Containers::Running { ready: false }.into() }),
        "run" => Ok(Containers::Running { ready: true }.into()),
        "never-ready" => Ok(Containers::Running { ready: false }.into()),
        "never-start" => {
            let message = format!("Back-off pulling image {}", pod["spec"]["containers"][0]["image"]);
            Ok(Containers::Waiting { reason: "ImagePullBackOff", message }.into())
        }
        "exit" => Ok(exiting(pod["spec"]["restartPolicy"].text(), code(0)?, after, age)),
        "crash" => Ok(exiting(pod["spec"]["restartPolicy"].text(), code(1)?, after, age)),
        other => Err(format!("{SIMULATE} is {other:?}: it must be run, never-ready, never-start, exit or crash")),
    }
}

fn exiting(policy: &str, code: i64, lifetime: Duration, age: Duration) -> Moment {
    let (mut started, mut restarts, mut pause) = (Duration::ZERO, 0, Duration::ZERO);
    loop {
        let ended = started + lifetime;
        if age < ended {
            return Moment { containers: Containers::Running { ready: true }, restarts, until: Some(ended) };
        }
        if policy == "Never" || policy == "OnFailure" && code == 0 {
            return Containers::Exited { code }.into();
        }
        started = ended + pause;
        if age < started {
            return Moment { containers: Containers::BackingOff { code, pause }, restarts, until: Some(started) };
        }
        (restarts, pause) = (restarts + 1, (pause * 2).clamp(FIRST_BACK_OFF, MAX_BACK_OFF));
    }
}

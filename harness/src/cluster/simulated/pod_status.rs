//! The status that a kubelet writes for a pod. Pure, and the same for the same moment.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::behaviour::{Containers, Moment};
use super::node;
use crate::json::Json;

pub struct Reporter<'a> {
    pub pod: &'a Value,
    pub moment: &'a Moment,
    pub address: &'a str,
    pub minor: u64,
    pub now: &'a str,
}

impl Reporter<'_> {
    /// The pod's status with the kubelet's fields brought up to date.
    pub fn status(&self) -> Value {
        let (spec, containers) = (&self.pod["spec"], &self.moment.containers);
        let mut status = self.pod["status"].clone();
        let host = node::address(spec["nodeName"].text());
        let address = if spec["hostNetwork"] == true { &host } else { self.address };
        status["phase"] = match containers {
            Containers::Waiting { .. } => "Pending",
            Containers::Running { .. } | Containers::BackingOff { .. } => "Running",
            Containers::Exited { code: 0 } => "Succeeded",
            Containers::Exited { .. } | Containers::Rejected { .. } => "Failed",
        }
        .into();
        if let Containers::Rejected { reason, message } = containers {
            (status["reason"], status["message"]) = (json!(reason), json!(message));
        }
        status["startTime"] = self.earlier(&status["startTime"]);
        status["hostIP"] = json!(host);
        if self.minor >= 29 {
            status["hostIPs"] = json!([{"ip": host}]);
        }
        if self.has_sandbox() {
            (status["podIP"], status["podIPs"]) = (json!(address), json!([{"ip": address}]));
        }
        if self.minor >= 34 {
            status["observedGeneration"] = self.pod["metadata"]["generation"].clone();
        }
        let mut main: Vec<Value> =
            spec["containers"].list().iter().map(|it| self.container(it, containers, "containerStatuses")).collect();
        main.sort_by_key(|container| container["name"].plain());
        status["containerStatuses"] = main.into();
        if let Some(init) = spec["initContainers"].as_array() {
            status["initContainerStatuses"] = init.iter().map(|it| self.init_container(it)).collect();
        }
        status["conditions"] = self.conditions();
        status
    }

    fn has_sandbox(&self) -> bool {
        !matches!(self.moment.containers, Containers::Waiting { reason: "ContainerCreating", .. })
    }

    fn earlier(&self, time: &Value) -> Value {
        time.as_str().unwrap_or(self.now).into()
    }

    fn conditions(&self) -> Value {
        let names = self.pod["spec"]["containers"].list().iter().map(|container| container["name"].text());
        let unready = format!("containers with unready status: [{}]", names.collect::<Vec<_>>().join(" "));
        let (ended, succeeded) = match self.moment.containers {
            Containers::Exited { code } => (true, code == 0),
            Containers::Rejected { .. } => (true, false),
            _ => (false, false),
        };
        let containers_ready = match self.moment.containers {
            Containers::Running { ready: true } => json!({"status": "True"}),
            _ if ended => json!({"status": "False", "reason": if succeeded { "PodCompleted" } else { "PodFailed" }}),
            _ => json!({"status": "False", "reason": "ContainersNotReady", "message": unready}),
        };
        let gates = self.pod["spec"]["readinessGates"].list().iter().map(|gate| gate["conditionType"].text());
        let closed: Vec<String> =
            gates.filter(|gate| !self.pod.has_condition(gate)).map(|gate| self.closed_gate(gate)).collect();
        let ready = match containers_ready["status"] == "True" && !closed.is_empty() {
            true => json!({"status": "False", "reason": "ReadinessGatesNotReady", "message": closed.join(", ")}),
            false => containers_ready.clone(),
        };
        let truth = |holds: bool| json!({"status": if holds { "True" } else { "False" }});
        let initialised = if succeeded { json!({"status": "True", "reason": "PodCompleted"}) } else { truth(true) };
        let ours = [
            ("PodReadyToStartContainers", truth(self.has_sandbox() && !ended)),
            ("Initialized", initialised),
            ("Ready", ready),
            ("ContainersReady", containers_ready),
            ("PodScheduled", truth(true)),
        ];
        let others = self.pod["status"]["conditions"]
            .list()
            .iter()
            .filter(|it| ours.iter().all(|(kind, _)| it["type"] != *kind));
        let complete = |(kind, condition): &(&str, Value)| {
            let mut condition = condition.clone();
            let before = self.pod.condition(kind).filter(|before| before["status"] == condition["status"]);
            condition["lastTransitionTime"] = self.earlier(before.map_or(&Value::Null, |it| &it["lastTransitionTime"]));
            (condition["type"], condition["lastProbeTime"]) = (json!(kind), Value::Null);
            if self.minor >= 34 {
                condition["observedGeneration"] = self.pod["metadata"]["generation"].clone();
            }
            condition
        };
        others.cloned().chain(ours.iter().skip(usize::from(self.minor < 29)).map(complete)).collect()
    }

    fn closed_gate(&self, gate: &str) -> String {
        match self.pod.condition(gate) {
            None => format!("corresponding condition of pod readiness gate {gate:?} does not exist."),
            Some(found) => {
                format!("the status of pod readiness gate {gate:?} is not \"True\", but {}", found["status"].text())
            }
        }
    }

    fn init_container(&self, spec: &Value) -> Value {
        let is_sidecar = spec["restartPolicy"] == "Always";
        let state = match &self.moment.containers {
            waiting @ Containers::Waiting { .. } => waiting.clone(),
            Containers::Running { .. } | Containers::BackingOff { .. } if is_sidecar => {
                Containers::Running { ready: true }
            }
            _ => Containers::Exited { code: 0 },
        };
        let mut status =
            Reporter { moment: &state.clone().into(), ..*self }.container(spec, &state, "initContainerStatuses");
        status["ready"] = json!(!matches!(state, Containers::Waiting { .. }));
        status
    }

    fn container(&self, spec: &Value, state: &Containers, list: &str) -> Value {
        let before = self.pod["status"][list].list().iter().find(|before| before["name"] == spec["name"]);
        let before = before.unwrap_or(&Value::Null);
        let image = full_image_name(spec["image"].text());
        // A changed image restarts the container in place.
        let replaced = before["containerID"].is_string() && before["image"] != image;
        let restarts = self.moment.restarts.max(before["restartCount"].number() + i64::from(replaced));
        let id = format!("containerd://{}", digest(&format!("{}/{}/{restarts}", self.pod.uid(), spec["name"])));
        let same_run = if before["containerID"] == id { before } else { &Value::Null };
        let ended = |code: i64, was: &Value| {
            let started = was["terminated"].get("startedAt").unwrap_or(&same_run["state"]["running"]["startedAt"]);
            json!({"terminated": {
                "exitCode": code,
                "reason": if code == 0 { "Completed" } else { "Error" },
                "startedAt": self.earlier(started),
                "finishedAt": self.earlier(&was["terminated"]["finishedAt"]),
                "containerID": id,
            }})
        };
        let mut status = json!({
            "name": spec["name"],
            "image": image,
            "imageID": format!("sha256:{}", digest(&image)),
            "containerID": id,
            "ready": *state == Containers::Running { ready: true },
            "started": matches!(state, Containers::Running { .. }),
            "restartCount": restarts,
            "lastState": before.get("lastState").unwrap_or(&json!({})),
        });
        status["state"] = match state {
            Containers::Running { .. } => {
                json!({"running": {"startedAt": self.earlier(&same_run["state"]["running"]["startedAt"])}})
            }
            Containers::Exited { code } => ended(*code, &same_run["state"]),
            Containers::Rejected { .. } => ended(137, &same_run["state"]),
            Containers::BackingOff { code, pause } => {
                status["lastState"] = ended(*code, &same_run["lastState"]);
                let pod = format!("{}_{}({})", self.pod.name(), self.pod.namespace(), self.pod.uid());
                let message = format!(
                    "back-off {}s restarting failed container={} pod={pod}",
                    pause.as_secs(),
                    spec["name"].text()
                );
                json!({"waiting": {"reason": "CrashLoopBackOff", "message": message}})
            }
            Containers::Waiting { reason, message } => {
                status.as_object_mut().and_then(|fields| fields.remove("containerID"));
                (status["image"], status["imageID"]) = (spec["image"].clone(), json!(""));
                let silent = *reason == "ContainerCreating";
                json!({"waiting": if silent { json!({"reason": reason}) } else { json!({"reason": reason, "message": message}) }})
            }
        };
        self.add_newer_fields(&mut status, spec);
        status
    }

    fn add_newer_fields(&self, status: &mut Value, spec: &Value) {
        let mount = |mount: &Value| {
            let mut seen = json!({"name": mount["name"], "mountPath": mount["mountPath"]});
            if mount["readOnly"] == true {
                (seen["readOnly"], seen["recursiveReadOnly"]) = (json!(true), json!("Disabled"));
            }
            seen
        };
        if self.minor >= 31 && spec["volumeMounts"].is_array() {
            status["volumeMounts"] = spec["volumeMounts"].list().iter().map(mount).collect();
        }
        if self.minor >= 33 && status["containerID"].is_string() {
            status["resources"] = spec["resources"].clone();
            if spec["resources"]["requests"].is_object() {
                status["allocatedResources"] = spec["resources"]["requests"].clone();
            }
        }
    }
}

fn digest(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

/// As the container runtime names it: `nginx` is `docker.io/library/nginx:latest`.
fn full_image_name(image: &str) -> String {
    let prefix = match image.split_once('/') {
        None => "docker.io/library/",
        Some((host, _)) if host.contains(['.', ':']) || host == "localhost" => "",
        Some(_) => "docker.io/",
    };
    let has_version = image.rsplit('/').next().is_some_and(|name| name.contains([':', '@']));
    format!("{prefix}{image}{}", if has_version { "" } else { ":latest" })
}

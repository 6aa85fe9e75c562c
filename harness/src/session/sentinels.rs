//! Tells when the API server's authoriser or admission has caught up with a write.
//!
//! Each reads from a cache that hears of one resource's changes in order. So we change an object of our own after the
//! scenario's write, and ask until that change shows: the earlier one is then in force too.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::Instant;

use super::Site;
use super::effects::poll;
use super::ledger::{Created, Ledger};
use crate::api::{Api, Request, Route};
use crate::failure::Result;

/// For a user who may not write sentinels. The caches were seen to lag by at most a second.
const BLIND_WAIT: Duration = Duration::from_millis(1500);
const RBAC: &str = "rbac.authorization.k8s.io/v1";
const ADMISSION: &str = "admissionregistration.k8s.io/v1";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Cache {
    Roles,
    ClusterRoles,
    Quotas,
    LimitRanges,
    Namespaces,
    Definitions,
    Policies,
    ValidatingWebhooks,
    MutatingWebhooks,
    /// One that has no sentinel: mutating policies.
    Unobservable,
}

impl Cache {
    pub fn of(route: &Route) -> Option<Self> {
        Some(match (route.group(), route.resource.as_str()) {
            ("rbac.authorization.k8s.io", "roles" | "rolebindings") => Self::Roles,
            ("rbac.authorization.k8s.io", _) => Self::ClusterRoles,
            ("", "resourcequotas") => Self::Quotas,
            ("", "limitranges") => Self::LimitRanges,
            ("", "namespaces") => Self::Namespaces,
            ("apiextensions.k8s.io", _) => Self::Definitions,
            ("admissionregistration.k8s.io", "validatingwebhookconfigurations") => Self::ValidatingWebhooks,
            ("admissionregistration.k8s.io", "mutatingwebhookconfigurations") => Self::MutatingWebhooks,
            ("admissionregistration.k8s.io", resource) if resource.starts_with("validating") => Self::Policies,
            ("admissionregistration.k8s.io", _) => Self::Unobservable,
            // These caches are as quick as the one for roles, though not ordered with it.
            (_, "priorityclasses" | "storageclasses" | "ingressclasses" | "runtimeclasses") => Self::Roles,
            _ => return None,
        })
    }
}

#[derive(Default)]
struct Rounds {
    count: u64,
    last_began: Option<Instant>,
}

pub struct Sentinels {
    /// Of their namespace, and of each of them.
    pub name: String,
    rounds: Mutex<HashMap<Cache, Arc<tokio::sync::Mutex<Rounds>>>>,
    ledger: Mutex<Ledger>,
}

impl Default for Sentinels {
    fn default() -> Self {
        let (rounds, ledger) = Default::default();
        Self { name: format!("kubetrial-sentinels-{}", crate::random_suffix()), rounds, ledger }
    }
}

/// Objects to apply, then a request whose answer holds `sign` once they are in force.
struct Round {
    objects: Vec<(Route, Value)>,
    probe: Request,
    sign: String,
}

impl Site {
    pub(super) async fn await_cache(&self, cache: Cache, api: &Api, deadline: Instant) -> Result<()> {
        let asked = Instant::now();
        let rounds = self.sentinels.rounds.lock().unwrap().entry(cache).or_default().clone();
        let Rounds { count, last_began } = &mut *rounds.lock().await;
        if last_began.is_some_and(|began| began > asked) {
            return Ok(());
        }
        *count += 1;
        let began = Instant::now();
        match self.sentinels.round(cache, *count) {
            Some(round) if self.plant(&round.objects, api).await? => {
                let shows = async || {
                    let answer = api.send(&round.probe).await?;
                    let said = format!("{} {:?}", answer.body, answer.warnings);
                    // Somebody's policy or webhook answers before the part that we ask about.
                    let is_vetoed = !said.contains(&round.sign)
                        && answer.message().contains(" denied ")
                        && !answer.message().contains(&format!("'{}'", self.sentinels.name));
                    if is_vetoed {
                        tokio::time::sleep(BLIND_WAIT).await;
                    }
                    Ok(is_vetoed || said.contains(&round.sign))
                };
                let hint = "the authoriser or admission plug-in that reads it may be switched off";
                poll("the change to be in force", deadline, shows).await.map_err(|failure| failure.hint(hint))?;
            }
            _ => tokio::time::sleep(BLIND_WAIT).await,
        }
        *last_began = Some(began);
        Ok(())
    }

    /// Says whether the server took them all.
    async fn plant(&self, objects: &[(Route, Value)], api: &Api) -> Result<bool> {
        let name = &self.sentinels.name;
        let namespace = (Route::new("v1", "namespaces").named(name), json!({"kind": "Namespace"}));
        let has_namespace = self.sentinels.ledger.lock().unwrap().owns_namespace(name);
        for (route, fields) in (!has_namespace).then_some(&namespace).into_iter().chain(objects) {
            let is_known = self.sentinels.ledger.lock().unwrap().created.iter().any(|it| it.route == *route);
            if route.namespace.is_empty() && !is_known {
                self.journal.intend(route)?;
            }
            let mut object = fields.clone();
            (object["apiVersion"], object["metadata"]["name"]) = (json!(route.api_version), json!(route.name));
            let answer =
                api.send(&Request::apply(route, &object, "kubetrial").query("force", "true").idempotent()).await;
            if answer.as_ref().is_ok_and(|response| !response.is_success()) {
                return Ok(false);
            }
            // With no answer, it may be there all the same.
            if route.namespace.is_empty() && !is_known {
                let created = Created { route: route.clone(), uid: String::new() };
                self.sentinels.ledger.lock().unwrap().created.push(created);
            }
            answer?;
        }
        Ok(true)
    }
}

impl Sentinels {
    pub(super) fn take_ledger(&self) -> Ledger {
        std::mem::take(&mut self.ledger.lock().unwrap())
    }

    fn round(&self, cache: Cache, count: u64) -> Option<Round> {
        let name = self.name.as_str();
        let mark = format!("{name}-{}-{count}x", format!("{cache:?}").to_lowercase());
        let global = |api_version: &str, resource: &str| Route::new(api_version, resource).named(name);
        let local = |api_version: &str, resource: &str| global(api_version, resource).within(name);
        let dry_run = |resource, mut object: Value| {
            object["metadata"] = json!({"name": "probe", "labels": {name: mark}});
            Request::post(&local("v1", resource).named(""), &object).query("dryRun", "All")
        };
        let claim = |size| {
            dry_run(
                "persistentvolumeclaims",
                json!({"spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": size}}}}),
            )
        };
        let template =
            dry_run("podtemplates", json!({"template": {"spec": {"containers": [{"name": "a", "image": "a"}]}}}));
        // They match our probe and nothing else.
        let rule = json!([{"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["podtemplates"]}]);
        let selector = json!({"matchLabels": {name: mark}});
        // An odd number of bytes is printed as it is written.
        let bytes = |base: u64| (base + 2 * count + 1).to_string();

        let (objects, probe, sign) = match cache {
            Cache::Roles | Cache::ClusterRoles => {
                let (role, namespace) = if cache == Cache::Roles { ("Role", name) } else { ("ClusterRole", "") };
                let place = |api_version, resource: &str| global(api_version, resource).within(namespace);
                let rules = json!([{"apiGroups": [""], "resources": ["configmaps"], "resourceNames": [mark], "verbs": ["get"]}]);
                let binding = json!({
                    "kind": format!("{role}Binding"),
                    "roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": role, "name": name},
                    "subjects": [{"apiGroup": "rbac.authorization.k8s.io", "kind": "User", "name": mark}],
                });
                let asked = json!({"namespace": name, "verb": "get", "resource": "configmaps", "name": mark});
                let review = json!({"spec": {"user": mark, "resourceAttributes": asked}});
                let objects = vec![
                    (place(RBAC, &format!("{}s", role.to_lowercase())), json!({"kind": role, "rules": rules})),
                    (place(RBAC, &format!("{}bindings", role.to_lowercase())), binding),
                ];
                let probe = Request::post("/apis/authorization.k8s.io/v1/subjectaccessreviews", &review);
                (objects, probe, r#""allowed":true"#.to_owned())
            }
            Cache::Quotas => {
                let quota = json!({"kind": "ResourceQuota", "spec": {"hard": {"requests.storage": bytes(1_000_000)}}});
                (vec![(local("v1", "resourcequotas"), quota)], claim("1Gi"), format!("={}", bytes(1_000_000)))
            }
            Cache::LimitRanges => {
                let limit = json!({"type": "PersistentVolumeClaim", "max": {"storage": bytes(1_000_000_000_000)}});
                let range = json!({"kind": "LimitRange", "spec": {"limits": [limit]}});
                (vec![(local("v1", "limitranges"), range)], claim("1Pi"), bytes(1_000_000_000_000))
            }
            Cache::Namespaces => {
                let version = format!("v1.{}", 1000 + count);
                let labels = json!({"pod-security.kubernetes.io/warn": "restricted", "pod-security.kubernetes.io/warn-version": version});
                (
                    vec![(global("v1", "namespaces"), json!({"kind": "Namespace", "metadata": {"labels": labels}}))],
                    template,
                    version,
                )
            }
            Cache::Definitions => {
                let group = format!("{name}.test");
                let version = json!({"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": {"type": "object"}}});
                let names =
                    json!({"plural": "sentinels", "kind": "Sentinel", "shortNames": [format!("round{count}x")]});
                let spec = json!({"group": group, "scope": "Cluster", "names": names, "versions": [version]});
                let route =
                    global("apiextensions.k8s.io/v1", "customresourcedefinitions").named(&format!("sentinels.{group}"));
                let objects = vec![(route, json!({"kind": "CustomResourceDefinition", "spec": spec}))];
                (objects, Request::get(format!("/apis/{group}/v1")), format!("round{count}x"))
            }
            Cache::Policies => {
                let spec = json!({"matchConstraints": {"resourceRules": rule}, "validations": [{"expression": "false", "message": mark}]});
                let binding = json!({"policyName": name, "validationActions": ["Deny"], "matchResources": {"objectSelector": selector}});
                let objects = vec![
                    (
                        global(ADMISSION, "validatingadmissionpolicies"),
                        json!({"kind": "ValidatingAdmissionPolicy", "spec": spec}),
                    ),
                    (
                        global(ADMISSION, "validatingadmissionpolicybindings"),
                        json!({"kind": "ValidatingAdmissionPolicyBinding", "spec": binding}),
                    ),
                ];
                (objects, template, format!("denied request: {mark}"))
            }
            Cache::ValidatingWebhooks | Cache::MutatingWebhooks => {
                let kind = format!("{}Configuration", format!("{cache:?}").trim_end_matches('s'));
                let webhook = json!({
                    "name": "sentinel.kubetrial.test", "rules": rule, "objectSelector": selector,
                    "clientConfig": {"service": {"namespace": name, "name": "absent"}},
                    "admissionReviewVersions": ["v1"], "sideEffects": "None", "timeoutSeconds": 1,
                });
                let objects = vec![(
                    global(ADMISSION, &format!("{}s", kind.to_lowercase())),
                    json!({"kind": kind, "webhooks": [webhook]}),
                )];
                (objects, template, "sentinel.kubetrial.test".to_owned())
            }
            Cache::Unobservable => return None,
        };
        Some(Round { objects, probe, sign })
    }
}

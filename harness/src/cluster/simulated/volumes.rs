//! A default StorageClass whose volumes hold nothing. It has kind's names, so the same manifests work on both.

use serde_json::{Value, json};

use crate::api::{Api, News, Request, follow};
use crate::failure::Result;
use crate::json::Json;

const PROVISIONER: &str = "rancher.io/local-path";
const CLASSES: &str = "/apis/storage.k8s.io/v1/storageclasses";
const VOLUMES: &str = "/api/v1/persistentvolumes";

pub async fn install_class(api: &Api) -> Result<()> {
    let class = json!({
        "metadata": {"name": "standard", "annotations": {"storageclass.kubernetes.io/is-default-class": "true"}},
        "provisioner": PROVISIONER,
        "volumeBindingMode": "WaitForFirstConsumer",
    });
    // Not checked: a cluster may have the storage API switched off.
    api.send(&Request::post(CLASSES, &class)).await.map(drop)
}

pub async fn provision(api: Api) {
    let each = |news: News, act: fn(&Api, &Value)| match news {
        News::All(objects) => objects.into_iter().for_each(|object| act(&api, object)),
        News::Changed(object) => act(&api, object),
        News::Gone(_) => {}
    };
    tokio::join!(
        follow(&api, Request::get("/api/v1/persistentvolumeclaims"), |news| each(news, serve_claim)),
        follow(&api, Request::get(VOLUMES), |news| each(news, reclaim_volume)),
    );
}

fn serve_claim(api: &Api, claim: &Value) {
    let is_ours = claim["metadata"]["annotations"]["volume.kubernetes.io/storage-provisioner"] == PROVISIONER;
    if is_ours && claim["spec"]["volumeName"].is_null() && !claim.is_terminating() {
        let (api, claim) = (api.clone(), claim.clone());
        tokio::spawn(async move {
            let class =
                api.call(Request::get(format!("{CLASSES}/{}", claim["spec"]["storageClassName"].text()))).await?;
            api.send(&Request::post(VOLUMES, &volume_for(&claim, &class))).await
        });
    }
}

fn volume_for(claim: &Value, class: &Value) -> Value {
    let (name, spec) = (format!("pvc-{}", claim.uid()), &claim["spec"]);
    let on_node = claim["metadata"]["annotations"]["volume.kubernetes.io/selected-node"].as_str().map(|node| {
        let hostname = json!({"key": "kubernetes.io/hostname", "operator": "In", "values": [node]});
        json!({"required": {"nodeSelectorTerms": [{"matchExpressions": [hostname]}]}})
    });
    json!({
        "metadata": {"name": name, "annotations": {"pv.kubernetes.io/provisioned-by": PROVISIONER}},
        "spec": {
            "capacity": {"storage": spec["resources"]["requests"]["storage"]},
            "accessModes": spec["accessModes"],
            "volumeMode": spec["volumeMode"],
            "storageClassName": class.name(),
            "persistentVolumeReclaimPolicy": class["reclaimPolicy"],
            "hostPath": {"path": format!("/var/local-path-provisioner/{name}"), "type": "DirectoryOrCreate"},
            "nodeAffinity": on_node,
            "claimRef": {
                "apiVersion": "v1", "kind": "PersistentVolumeClaim",
                "namespace": claim.namespace(), "name": claim.name(), "uid": claim.uid(),
            },
        },
    })
}

fn reclaim_volume(api: &Api, volume: &Value) {
    let is_ours = volume["metadata"]["annotations"]["pv.kubernetes.io/provisioned-by"] == PROVISIONER;
    let is_due = volume["status"]["phase"] == "Released" && volume["spec"]["persistentVolumeReclaimPolicy"] == "Delete";
    if is_ours && is_due && !volume.is_terminating() {
        let (api, request) = (api.clone(), Request::delete(format!("{VOLUMES}/{}", volume.name()), &json!({})));
        tokio::spawn(async move { api.send(&request).await });
    }
}

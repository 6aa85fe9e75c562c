use proptest::prelude::*;

use super::Route;
use crate::properties::seeded;

#[test]
fn a_namespace_is_an_object_or_a_place() {
    assert_eq!(
        Route::parse("/api/v1/namespaces/a/finalize"),
        Some(Route::new("v1", "namespaces").named("a").sub("finalize"))
    );
    assert_eq!(Route::parse("/api/v1/namespaces/a/pods?limit=1"), Some(Route::new("v1", "pods").within("a")));
    assert_eq!(Route::parse("/apis/apps/v1"), None);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_route_reads_back_whatever_its_name(name in "[a-z?#%&= é:]{1,10}", namespace in "[a-z]{0,3}", is_core: bool) {
        let route = Route::new(if is_core { "v1" } else { "a.b/v1" }, "things").within(&namespace).named(&name).sub("status");
        prop_assert_eq!(Route::parse(&route.path()), Some(route));
    }
}

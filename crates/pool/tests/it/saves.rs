use evenstep_pool::{Handle, Pool};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::model::{calls, models};

/// Two objects, a free slot and a retired one. Saves in this form must always load.
fn save() -> Value {
    json!({
        "version": 1,
        "capacity": 3, "when_full": "ReplaceOldest", "peak": 3, "misses": 3, "objects": [30, 20],
        "order": [2, 1, 0], "generations": [2, 1, 1, 0], "oldest_first": [1, 2],
    })
}

#[test]
fn the_saved_form_is_stable() {
    let mut pool: Pool<u32> = serde_json::from_value(save()).unwrap();
    assert_eq!(serde_json::to_value(&pool).unwrap(), save());
    let handle = pool.insert(40).unwrap();
    assert_eq!(serde_json::to_value(handle).unwrap(), json!(3_u64 << 32));
    pool.insert(50).unwrap();
    assert_eq!(pool.as_slice(), [30, 40, 50]);
}

#[test]
fn damage_is_named() {
    for (field, value, cause) in [
        ("version", json!(2), "format version 2, but this program reads version 1"),
        ("capacity", json!(2), "peak is 3, but must be at most capacity, 2"),
        ("capacity", json!(1 << 30), "capacity is 1073741824, but must be at most the limit"),
        ("objects", json!([1, 2, 3, 4]), "the number of objects is 4"),
        ("objects", json!([1]), "slot 1's generation is 1, but must be even"),
        ("order", json!([2, 2, 0]), "slot 2 in order is unknown or repeated"),
        ("order", json!([2, 1, 9]), "slot 9 in order is unknown or repeated"),
        ("order", json!([2, 1]), "slot 0 is missing from order"),
        ("generations", json!([2, 4, 1]), "slot 1's generation is 4, but must be odd"),
        ("oldest_first", json!([1]), "oldest_first has 1 slots, but must have 2"),
        ("oldest_first", json!([1, 1]), "slot 1 in oldest_first"),
        ("oldest_first", json!([1, 0]), "slot 0 in oldest_first"),
    ] {
        let mut damaged = save();
        damaged[field] = value;
        let error = serde_json::from_value::<Pool<u32>>(damaged).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(serde_json::from_value::<Handle<u32>>(json!(2_u64 << 32)).is_err());
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_loaded_pool_behaves_as_the_original(mut model in models(), before in calls(), after in calls()) {
        model.run(&before);
        let loaded = postcard::from_bytes(&postcard::to_allocvec(&model.pool).unwrap()).unwrap();
        model.check_copy(loaded, &after);
    }

    #[test]
    fn an_altered_save_is_refused_or_valid(mut model in models(), before in calls(), byte in 0..12_u8) {
        model.run(&before);
        let bytes = postcard::to_allocvec(&model.pool).unwrap();
        for index in 0..bytes.len() {
            prop_assert!(postcard::from_bytes::<Pool<u32>>(&bytes[..index]).is_err());
            let mut altered = bytes.clone();
            altered[index] = byte;
            let Ok(mut pool) = postcard::from_bytes::<Pool<u32>>(&altered) else { continue };
            for value in 0..12 {
                if let Ok(handle) = pool.insert(value) {
                    prop_assert_eq!(pool.get(handle), Some(&value));
                }
            }
            while let Some(handle) = pool.handle_at(0) {
                let first = pool.as_slice()[0];
                prop_assert_eq!(pool.remove(handle), Some(first));
            }
        }
    }
}

//! `--estimate`

use serde_json::Value;

use crate::output;

#[test]
fn an_estimate_is_exact_or_covers_the_published_count() {
    assert_eq!(output("--estimate"), "92 solutions (exact)\n");
    assert_eq!(
        output("-n 3 --estimate -f jsonl"),
        "{\"n\":3,\"log10\":null,\"log10_low\":null,\"log10_high\":null}\n"
    );
    assert_eq!(output("-n 1 --estimate -f csv"), "n,log10,log10_low,log10_high\n1,0.0,0.0,0.0\n");
    let estimate: Value =
        serde_json::from_str(&output("-n 25 --estimate --seed 1 -f json")).unwrap();
    let [low, high] = ["log10_low", "log10_high"].map(|field| estimate[field].as_f64().unwrap());
    let published = 2_207_893_435_808_352_f64;
    assert!((low..high).contains(&published.log10()), "{estimate}");
    // The ends of the interval differ by less than about 6%.
    assert!(high - low < 0.026, "{estimate}");
}

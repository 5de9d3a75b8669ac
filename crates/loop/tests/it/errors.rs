use evenstep_loop::{Error, Loop, PauseReason, Rate};

#[test]
fn errors_keep_their_texts_and_have_no_source() {
    let mut paused = Loop::builder().build().unwrap();
    paused.start().unwrap();
    paused.pause().unwrap();
    for (error, text) in [
        (paused.start().unwrap_err(), "cannot start while the loop is paused"),
        (
            paused.pause().unwrap_err(),
            "cannot pause (user) while the loop is paused for that reason already",
        ),
        (
            paused.resume_from(PauseReason::Hidden).unwrap_err(),
            "cannot resume (hidden) while the loop is paused for other reasons only",
        ),
        (
            Loop::builder().max_steps(0).build().unwrap_err(),
            "invalid max steps `0`: it must be at least 1",
        ),
        (Error::Gone, "the loop no longer exists"),
        (Error::HandleTaken, "the handle already belongs to another loop"),
        (
            Error::Time(Rate::try_from(0).unwrap_err()),
            "invalid rate `0`: it must be from 1/3600 to 1000000 Hz",
        ),
    ] {
        assert_eq!(error.to_string(), text);
        assert!(std::error::Error::source(&error).is_none());
    }
}

//! WASAPI and Core Audio, by cpal.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use ::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use ::cpal::{BufferSize, ErrorKind, StreamConfig};

use super::Shared;
use crate::{Mixer, SAMPLE_RATE};

/// How soon after the speaker is dropped the device is closed.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

pub(super) fn run(_name: &str, shared: &Arc<Shared>) -> Result<(), String> {
    let device = ::cpal::default_host().default_output_device().ok_or("no device was found")?;
    // Both systems convert this to the device's own format.
    let config =
        StreamConfig { channels: 2, sample_rate: SAMPLE_RATE, buffer_size: BufferSize::Default };
    let (mut mixer, for_samples, for_errors) =
        (Mixer::new(), Arc::clone(shared), Arc::clone(shared));
    let stream = device.build_output_stream(
        config,
        move |out: &mut [f32], _: &_| for_samples.mix(&mut mixer, out.as_chunks_mut().0),
        move |error| match error.kind() {
            ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => {}
            _ => for_errors.fail(error),
        },
        None,
    );
    let stream = stream.map_err(|error| error.to_string())?;
    stream.play().map_err(|error| error.to_string())?;
    while shared.is_open() {
        thread::sleep(POLL_INTERVAL);
    }
    Ok(())
}

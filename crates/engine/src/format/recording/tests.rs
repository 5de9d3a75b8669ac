//! The reader against cut and altered files.

use std::io::Cursor;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::block::{self, BlockReader};
use super::{Reader, RecordedFrame};

const FILE: &[u8] = include_bytes!("../../../tests/data/probe-v1.rec");
static FRAMES: LazyLock<Vec<RecordedFrame>> = LazyLock::new(|| read(FILE).unwrap().0);
/// Far less than a damaged length could ask for.
const MEMORY: u64 = 1 << 20;

/// The frames, and whether the recording was whole.
fn read(bytes: &[u8]) -> Result<(Vec<RecordedFrame>, bool), String> {
    let (_, mut reader) = Reader::open(Cursor::new(bytes.to_vec()))?;
    let frames =
        std::iter::from_fn(|| reader.next_frame().transpose()).collect::<Result<_, _>>()?;
    Ok((frames, reader.ending().is_some()))
}

fn contents() -> Vec<Vec<u8>> {
    let mut blocks = BlockReader::open(FILE).unwrap();
    std::iter::from_fn(|| blocks.next().unwrap()).collect()
}

fn file_of(blocks: impl Iterator<Item = (u32, Vec<u8>)>) -> Vec<u8> {
    let packed = blocks.flat_map(|(index, contents)| block::pack(index, &contents));
    block::preamble(1).into_iter().chain(packed).collect()
}

#[test]
fn a_file_cut_anywhere_gives_its_first_frames_and_is_never_taken_as_whole() {
    assert!(read(FILE).unwrap().1);
    for length in (0..FILE.len()).step_by(7) {
        match read(&FILE[..length]) {
            Ok((frames, is_whole)) => assert!(!is_whole && FRAMES.starts_with(&frames)),
            Err(cause) => assert!(length < 100, "{length}: {cause}"),
        }
    }
}

#[test]
fn a_missing_block_is_noticed() {
    let file = file_of((0..).zip(contents()).filter(|(index, _)| *index != 2));
    assert!(read(&file).unwrap_err().contains("out of order"));
}

#[test]
fn a_block_that_unpacks_past_the_limit_is_refused() {
    let blocks = [contents().remove(0), vec![0; block::MAX_BLOCK + 1]];
    assert!(read(&file_of((0..).zip(blocks))).unwrap_err().contains("cannot be unpacked"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_altered_byte_is_an_error(at: Index, change in 1_u8..) {
        let mut bytes = FILE.to_vec();
        *at.get_mut(&mut bytes) ^= change;
        prop_assert!(read(&bytes).is_err());
    }

    /// With the CRCs made right again, the records themselves meet the damage.
    #[test]
    fn altered_records_cause_no_panic_and_no_large_allocation(
        changes in prop::collection::vec(any::<(Index, Index, u8)>(), 1..6),
    ) {
        let mut blocks = contents();
        for (block, at, byte) in changes {
            let block: &mut Vec<u8> = block.get_mut(&mut blocks);
            *at.get_mut(block) = byte;
        }
        let (file, mut result) = (file_of((0..).zip(blocks)), None);
        let memory = allocation_counter::measure(|| result = read(&file).ok());
        prop_assert!(memory.bytes_max < MEMORY, "{} bytes", memory.bytes_max);
        for frame in result.into_iter().flat_map(|(frames, _)| frames) {
            prop_assert!(frame.status.ledger.is_balanced());
            prop_assert!((0.0..=1.0).contains(&frame.status.alpha));
        }
    }
}

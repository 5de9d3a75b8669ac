//! What is not supported, is damaged or is too large.

use crate::{ROCK, TEMPLATE, TILESET, base64, csv, layer, png, read_with, tmx};

#[track_caller]
fn refused_with(map: impl AsRef<[u8]>, files: &[(&str, &[u8])], cause: &str) {
    let error = read_with(map, files).unwrap_err().to_string();
    assert!(error.contains(cause), "{error:?} lacks {cause:?}");
}

#[track_caller]
fn refused(content: &str, cause: &str) {
    refused_with(tmx(content), &[], cause);
}

#[track_caller]
fn tileset_refused(from: &str, to: &str, cause: &str) {
    refused_with(tmx(ROCK), &[("sets/rock.tsx", TILESET.replace(from, to).as_bytes())], cause);
}

#[test]
fn what_is_not_supported_says_so() {
    for kind in ["hexagonal", "isometric", "staggered", "oblique"] {
        let cause = format!("map.tmx: line 1: {kind} maps are not supported");
        refused_with(tmx("").replace("orthogonal", kind), &[], &cause);
    }
    refused_with(tmx("").replace("<map", "<map infinite='1'"), &[], "infinite maps are not");
    refused_with(r#"{"width": 2}"#, &[], "map.tmx: JSON is not supported");
    refused_with(b"\xff\xfe<\0m\0", &[], "not XML in UTF-8");
    refused_with(TILESET, &[], "holds a <tileset>, and not a <map>");
    refused(&base64(&[0; 16], "zstd"), "zstd compression is not supported");
    refused(&layer("", "<tile gid='1'/>"), "format XML is not supported");
    refused("<layer x='1'/>", "`x` and `y` are not supported");
    refused("<group mode='multiply'/>", "blend mode multiply is not supported");
    refused("<imagelayer><image format='png'/></imagelayer>", "image within the file");
    tileset_refused(TILESET, "{}", "sets/rock.tsx: JSON is not supported");
    tileset_refused("margin=", "tilerendersize='grid' margin=", "scaled to the grid");
    tileset_refused("250", "0", "sets/rock.tsx: line 7: a frame of 0 ms");
    let overlapping = tmx(&format!("{ROCK}{}", csv("1,0,0,0")));
    refused_with(
        overlapping.replace("tilewidth=\"8\"", "tilewidth='4' renderorder='left-up'"),
        &[],
        "Right Down",
    );
}

#[test]
fn a_gid_must_be_in_a_tileset() {
    refused(&csv("0,0,0,3"), r#"layer "ground": cell (1, 1): the gid 3 is in no tileset"#);
    refused(
        &format!("{ROCK}{}", csv("0,9,0,0")),
        r#"cell (1, 0): its gid is in no tileset, as "rock" has no tile 8"#,
    );
    refused(&format!("{}{}", ROCK.replace('1', "5"), csv("4,5,5,5")), "the gid 4 is in no tileset");
    refused(
        &format!("{ROCK}<objectgroup><object id='3' gid='99'/></objectgroup>"),
        "object 3: its gid",
    );
    refused(&format!("{ROCK}{ROCK}"), "`firstgid` must start at 1 and grow");
    tileset_refused("tileid=\"2\"", "tileid='8'", "shows tile 8, which does not exist");
    refused_with(tmx(ROCK), &[("art/rock.png", &png(50, 20))], "has 5 columns of tiles, but had 4");
}

#[test]
fn data_must_fill_its_layer_exactly() {
    refused(&csv("0,0,0"), "has only 3 of the 4 tiles of 2x2");
    refused(&csv("0,0,0,0,0"), "has more than the 4 tiles");
    refused(&csv("0,0,x,0"), r#""x" is not the number of a tile"#);
    refused(&base64(&[0; 15], ""), "ends within a tile");
    refused(&base64(&vec![0; 1 << 20], "zlib"), "has more than the 4 tiles");
    refused(&base64(&[0; 16], "zlib").replace("zlib", "gzip"), "its data is damaged");
    refused("<layer width='2' height='2'/>", "has no <data>");
    refused(&csv("0,0,0,0</data><data encoding='csv'>0,0,0,0"), "more than one <data>");
}

#[test]
fn a_bad_value_or_a_missing_file_is_named() {
    refused(
        "\n\n<objectgroup><object name='a' x='NaN'/></objectgroup>",
        r#"line 3: `x` of <object name="a"> must be a number"#,
    );
    refused(
        "<properties><property name='n' type='int' value='1.5'/></properties>",
        r#"<property name="n"> must be a whole number"#,
    );
    refused(&ROCK.replace("rock", "sand"), "sets/sand.tsx: it is not among the files given");
    tileset_refused("rock.png", "sand.png", "art/sand.png: it is not among the files given");
    tileset_refused("tilewidth=\"8\"", "", "<tileset> lacks the attribute `tilewidth`");
}

#[test]
fn no_file_can_lead_back_to_itself() {
    let map = tmx("<objectgroup><object template='things/prize.tx'/></objectgroup>");
    let template = TEMPLATE.replace("<object", "<object template='prize.tx'");
    refused_with(&map, &[("things/prize.tx", template.as_bytes())], "a template within a template");
    tileset_refused(
        "<object id",
        "<object template='../things/prize.tx' id",
        "or a tileset is not supported",
    );
    tileset_refused("margin=", "source='rock.tsx' margin=", "must not refer to another");
    refused("<tileset firstgid='1' source='map.tmx'/>", "got <map>");
    refused("<objectgroup><object template='map.tmx'/></objectgroup>", "got <map>");
}

#[test]
fn sizes_have_limits() {
    refused("<layer width='16000000' height='16000000'/>", "over 16777216 cells");
    refused(&"<group>".repeat(100_000), "nested over 32 deep");
    refused(&"<group/>".repeat(1001), "over 1000 layers");
    refused(&format!("<group name='{}'/>", "n".repeat(2000)), "at most 1024 bytes");
    let frames = "<frame tileid='1' duration='1'/>".repeat(999) + "</animation>";
    tileset_refused("</animation>", &frames, "over 1000 frames");
    let heavy = format!("<template><object/>{}</template>", "<unknown/>".repeat(100_000));
    let uses =
        format!("<objectgroup>{}</objectgroup>", "<object template='heavy.tx'/>".repeat(1000));
    refused_with(tmx(&uses), &[("heavy.tx", heavy.as_bytes())], "a template once for each object");

    let boastful = TILESET.replace("tilecount=\"8\"", "tilecount='4000000000'");
    assert_eq!(
        read_with(tmx(ROCK), &[("sets/rock.tsx", boastful.as_bytes())]),
        read_with(tmx(ROCK), &[])
    );
}

/// The map, the tileset and the template of a map that has some of everything.
fn documents() -> [(&'static str, String); 3] {
    let objects = "<group parallaxx='2'><objectgroup><object gid='2' rotation='9'/>\
        <object template='things/prize.tx'><polygon points='0,0 1,1'/></object></objectgroup></group>";
    let map = tmx(&format!("{ROCK}{}{}{objects}", csv("1,2,3,4"), base64(&[0; 16], "zlib")));
    [("map.tmx", map), ("sets/rock.tsx", TILESET.into()), ("things/prize.tx", TEMPLATE.into())]
}

#[test]
fn a_file_that_is_cut_off_anywhere_is_refused() {
    let documents = documents();
    for (name, text) in &documents {
        // Without only its last `>`, a file still says everything.
        for length in 0..text.len() - 1 {
            refused_with(&documents[0].1, &[(name, &text.as_bytes()[..length])], name);
        }
    }
}

#[test]
fn a_changed_byte_or_number_gives_an_error_or_a_sound_map() {
    let documents = documents();
    for (name, text) in &documents {
        for (index, old) in text.char_indices() {
            let news: &[_] = if old.is_ascii_digit() {
                &["0", "-1", "16777216", "4294967295", "1e39"]
            } else {
                &["", "<", "/"]
            };
            for new in news {
                let changed = [&text[..index], new, &text[index + 1..]].concat();
                let Ok(map) = read_with(&documents[0].1, &[(name, changed.as_bytes())]) else {
                    continue;
                };
                for (_, _, cell) in
                    map.walk().flat_map(|layer| layer.cells()).flat_map(|cells| cells.iter())
                {
                    assert!(map.tilesets[usize::from(cell.tileset)].region(cell.index).is_some());
                }
                assert!(map.objects().all(|object| object.bounds().1.is_finite()), "{changed}");
            }
        }
    }
}

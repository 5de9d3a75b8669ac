//! Files, tilesets and layers.

use std::fs;
use std::time::Duration;

use evenstep_level::glam::{uvec2, vec2};
use evenstep_level::{BVec2, LayerKind, Map};

use crate::{ROCK, TILESET, base64, csv, png, read, read_with, tmx};

#[test]
fn every_encoding_gives_the_same_cells_and_flips() {
    let gids: [u32; 4] = [0, 8 | 1 << 31, 2 | 1 << 30, 1 | 1 << 29];
    let map = read(&format!("{ROCK}{}", csv(&gids.map(|gid| gid.to_string()).join(",\n"))));
    let cells = map.layer("ground").unwrap().cells().unwrap();
    let found: Vec<_> = cells
        .iter()
        .map(|(x, y, cell)| (x, y, cell.index, [cell.flip_x, cell.flip_y, cell.flip_diagonal]))
        .collect();
    assert_eq!(
        found,
        [
            (1, 0, 7, [true, false, false]),
            (0, 1, 1, [false, true, false]),
            (1, 1, 0, [false, false, true])
        ]
    );
    assert_eq!([cells.cell(0, 0), cells.cell(2, 0), cells.cell(0, 2)], [None; 3]);
    for compression in ["", "zlib", "gzip"] {
        let layer = base64(gids.map(u32::to_le_bytes).as_flattened(), compression);
        assert_eq!(read(&format!("{ROCK}{layer}")), map, "{compression}");
    }
}

#[test]
fn a_tileset_has_its_regions_classes_animations_and_shapes() {
    let map = read(ROCK);
    let [rock] = &map.tilesets[..] else { panic!("{:?}", map.tilesets) };
    let (image, corner, size) = rock.region(6).unwrap();
    assert_eq!((&*image.name, corner, size), ("art/rock.png", uvec2(21, 11), uvec2(8, 8)));
    assert_eq!(rock.region(8), None);
    let coin = &rock.tiles[&1];
    assert_eq!(coin.class, "coin");
    assert_eq!(coin.animation, [(1, Duration::from_millis(100)), (2, Duration::from_millis(250))]);
    assert_eq!(coin.shapes[0].bounds(), (vec2(1.0, 2.0), vec2(7.0, 7.0)));
}

#[test]
fn an_atlas_has_the_rows_that_its_image_has_gained() {
    let map =
        read_with(tmx(&format!("{ROCK}{}", csv("12,0,0,0"))), &[("art/rock.png", &png(40, 30))]);
    assert_eq!(map.unwrap().tilesets[0].region(11).unwrap().1, uvec2(31, 21));
}

#[test]
fn a_collection_may_have_gaps_and_parts_of_images() {
    let map = read(&format!(
        r#"{ROCK}<tileset firstgid="9" name="props" tilewidth="40" tileheight="20" tilecount="2" columns="0">
            <tile id="0"><image source="art/rock.png"/></tile>
            <tile id="5" x="3" y="4" width="10" height="9"><image source="art/rock.png" width="40" height="20"/></tile>
        </tileset>{}"#,
        csv("9,14,8,0")
    ));
    let region = |(_, _, cell): (u32, u32, evenstep_level::Cell)| {
        let (_, corner, size) = map.tilesets[usize::from(cell.tileset)].region(cell.index).unwrap();
        [corner.x, corner.y, size.x, size.y]
    };
    let regions: Vec<_> = map.layers[0].cells().unwrap().iter().map(region).collect();
    assert_eq!(regions, [[0, 0, 40, 20], [3, 4, 10, 9], [31, 11, 8, 8]]);
}

#[test]
fn groups_pass_their_settings_on() {
    let map = read(
        r##"<group name="back" offsetx="10" parallaxx="0.5" opacity="0.5" tintcolor="#ff8000" visible="0">
            <imagelayer name="sky" offsetx="1" y="2" parallaxx="0.5" opacity="0.5" tintcolor="#80ffff" repeatx="1">
                <image source="art/rock.png" trans="ff00ff"/>
            </imagelayer>
        </group>
        <imagelayer name="blank"><image source=""/></imagelayer>"##,
    );
    let sky = map.layer("sky").unwrap();
    assert_eq!((sky.offset, sky.parallax), (vec2(11.0, 2.0), vec2(0.25, 1.0)));
    assert_eq!((sky.opacity, sky.tint, sky.visible), (0.25, [128, 128, 0, 255], false));
    let LayerKind::Image { image: Some(image), repeat } = &sky.kind else { panic!("{sky:?}") };
    assert_eq!((image.transparent_color, *repeat), (Some([255, 0, 255]), BVec2::new(true, false)));
    assert!(matches!(map.layer("blank").unwrap().kind, LayerKind::Image { image: None, .. }));
}

#[test]
fn a_name_that_repeats_needs_its_group() {
    let map = read(
        r#"<group name="a"><objectgroup name="x" class="first"/></group>
           <group name="b"><group name="c"><objectgroup name="x" class="second"/></group></group>"#,
    );
    assert_eq!(map.walk().map(|layer| &*layer.name).collect::<String>(), "axbcx");
    let class = |name| &*map.layer(name).unwrap().class;
    assert_eq!(["a/x", "c/x", "b/c/x"].map(class), ["first", "second", "second"]);
    let error = |name| map.layer(name).and_then(|layer| layer.cells()).unwrap_err().to_string();
    assert_eq!(error("x"), r#"2 layers are named "x": rename one, or ask for "GROUP/x""#);
    assert_eq!(error("b/x"), r#"there is no layer "b/x"; the map has "a", "x", "b", "c", "x""#);
    assert_eq!(error("a"), r#"layer "a" is not a tile layer"#);
}

#[test]
fn other_spellings_of_the_xml_read_the_same() {
    let note = "<properties><property name=\"note\">a &lt; b\nc</property></properties>";
    let plain = tmx(&format!("{note}{ROCK}{}", csv("1,2,\n3,4")));
    for other in [
        format!("\u{feff}{}", plain.replace('\n', "\r\n")),
        plain.replace('"', "'"),
        plain.replace("sets/", ".\\sets\\"),
        plain.replace("rock.tsx\"/>", "rock.tsx\"> </tileset>"),
        plain.replace("2,\n3,4", "2,<!-- row -->3,<![CDATA[4]]>,"),
        plain.replace("&lt;", "<![CDATA[<]]>"),
    ] {
        assert_eq!(read_with(&other, &[]), Ok(read_with(&plain, &[]).unwrap()), "{other}");
    }
}

#[test]
fn files_on_disk_read_as_embedded_ones_do() {
    let folder = tempfile::tempdir().unwrap();
    let text = tmx(&format!("{ROCK}{}", csv("1,2,3,4"))).replace("sets/", "../sets/");
    let image = png(40, 20);
    let files = [
        ("maps/one.tmx", text.as_bytes()),
        ("sets/rock.tsx", TILESET.as_bytes()),
        ("art/rock.png", &image),
    ];
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let loaded = Map::load(folder.path().join("maps/one.tmx")).unwrap();
    assert_eq!(loaded.layers, Map::from_bytes("maps/one.tmx", &files).unwrap().layers);
    assert_eq!(*loaded.tilesets[0].region(0).unwrap().0.bytes, *image);
    let error = Map::load(folder.path().join("maps")).unwrap_err().to_string();
    assert!(error.ends_with("maps: it is not a regular file"), "{error}");
}

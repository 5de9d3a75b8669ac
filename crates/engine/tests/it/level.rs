//! Levels, drawn and collided with.

use evenstep::level::glam::uvec2;
use evenstep::level::{Atlas, Cell, Cells, ImageFile, Layer, LayerKind, Level, Map, Tileset};
use evenstep::physics::{Corner, Tile};
use evenstep::prelude::*;
use evenstep::render::Viewport;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;

/// Four tiles of 2x2. A pixel's red is its letter, and a dot is transparent.
const ATLAS: &str = "abef.imn\ncdghjkop";

const TILES: &str = r#"<tileset firstgid="1" name="letters" tilewidth="2" tileheight="2">
    <image source="atlas.png"/>
    <tile id="1" type="OneWay"><animation><frame tileid="1" duration="100"/><frame tileid="3" duration="50"/></animation></tile>
    <tile id="2" type="slope-bottom-right"/>
    <tile id="3" type="water"><properties><property name="collision" value="empty"/></properties></tile>
</tileset>"#;

/// The same image as tiles of 4x2, which do not fit the grid.
const WIDE_TILES: &str = r#"<tileset firstgid="5" name="wide" tilewidth="4" tileheight="2"><image source="atlas.png"/></tileset>"#;

fn png(text: &str) -> Vec<u8> {
    let color =
        |letter| if letter == '.' { Color::TRANSPARENT } else { Color::rgb(letter as u8, 0, 0) };
    Image::from_text(text, color).unwrap().encode_png().unwrap()
}

fn level_with(attributes: &str, content: &str) -> Level {
    let map = format!(
        r#"<map orientation="orthogonal" width="4" height="2" tilewidth="2" tileheight="2" {attributes}>{content}</map>"#
    );
    let files =
        [("map.tmx", map.as_bytes()), ("atlas.png", &png(ATLAS)), ("strip.png", &png("xyz"))];
    Level::from_bytes("map.tmx", &files).unwrap()
}

fn level(layers: &str) -> Level {
    level_with("", &format!("{TILES}{WIDE_TILES}{layers}"))
}

fn ground(attributes: &str, gids: [u32; 8]) -> String {
    let data = gids.map(|gid| gid.to_string()).join(",");
    format!(
        r#"<layer name="ground" width="4" height="2" {attributes}><data encoding="csv">{data}</data></layer>"#
    )
}

/// What is drawn on a screen of 8x4, with a space after each row.
fn letters(draw: impl FnOnce(&mut Canvas)) -> String {
    let mut canvas = Canvas::new(8, 4).unwrap();
    canvas.begin(Viewport::new(8, 4).unwrap().with_fit(Fit::LowRes));
    canvas.clear(Color::rgb(b'.', 0, 0));
    draw(&mut canvas);
    let image = canvas.to_image();
    let row = |y| (0..8).map(|x| image.pixel(x, y).unwrap().to_rgba()[0] as char).collect();
    [0, 1, 2, 3].map::<_, String>(row).join(" ")
}

fn camera(scroll: Vec2) -> Camera {
    Camera::new(vec2(4.0, 2.0) + scroll, vec2(8.0, 4.0))
}

fn shown(level: &Level, layer: &str, scroll: Vec2, millis: u64) -> String {
    letters(|canvas| level.draw(canvas, layer, camera(scroll), Duration::from_millis(millis)))
}

#[test]
fn tiles_are_flipped_and_animated_alike_in_a_grid_and_one_by_one() {
    let mut gids =
        [1, 1 | FLIP_X, 1 | FLIP_Y, 1 | FLIP_DIAGONAL, 1 | FLIP_DIAGONAL | FLIP_X, 2, 0, 0];
    let grid = level(&ground("", gids));
    assert_eq!(shown(&grid, "ground", Vec2::ZERO, 99), "abbacdac cddcabbd caef.... dbgh....");
    assert_eq!(shown(&grid, "ground", Vec2::ZERO, 250), "abbacdac cddcabbd camn.... dbop....");
    let tiles = grid.tile_layer("ground").unwrap();
    assert_eq!(
        letters(|canvas| canvas.tiles(&tiles, Vec2::ZERO, Duration::ZERO)),
        shown(&grid, "ground", Vec2::ZERO, 0)
    );

    gids[6] = 5;
    let loose = level(&ground("", gids));
    assert_eq!(shown(&loose, "ground", Vec2::ZERO, 250), "abbacdac cddcabbd camnabef dbopcdgh");
    // The wide tile's own cell is out of sight.
    assert_eq!(shown(&loose, "ground", vec2(7.0, 0.0), 0), "c....... d....... f....... h.......");
    assert!(loose.tile_layer("ground").unwrap_err().to_string().contains("not all from one atlas"));
}

#[test]
fn a_layer_may_mix_atlases() {
    let second = TILES.replace("firstgid=\"1\"", "firstgid=\"5\"");
    let level = level_with("", &format!("{TILES}{second}{}", ground("", [1, 8, 0, 0, 0, 0, 0, 0])));
    assert_eq!(shown(&level, "ground", Vec2::ZERO, 0), "abmn.... cdop.... ........ ........");
}

#[test]
fn a_group_draws_what_is_visible_in_it_with_offsets_and_opacity() {
    let level = level(&format!(
        r#"<group name="all" offsetx="1">{}
            <objectgroup><object gid="4" x="4" y="3"/><object gid="4" x="0" y="4" visible="0"/></objectgroup>
            <imagelayer name="hidden" visible="0"><image source="strip.png"/></imagelayer>
        </group>
        <imagelayer name="faint" opacity="0.5"><image source="strip.png"/></imagelayer>"#,
        ground("offsety='1'", [1, 0, 0, 0, 0, 0, 0, 0])
    ));
    assert_eq!(shown(&level, "all", Vec2::ZERO, 0), "........ .ab..mn. .cd..op. ........");
    assert_eq!(shown(&level, "all/ground", Vec2::ZERO, 0), "........ .ab..... .cd..... ........");
    assert_eq!(shown(&level, "hidden", Vec2::ZERO, 0), letters(|_| {}));
    assert_eq!(shown(&level, "unknown", Vec2::ZERO, 0), letters(|_| {}));
    let faint = shown(&level, "faint", Vec2::ZERO, 0).as_bytes()[0];
    assert!(faint.abs_diff(b'x'.midpoint(b'.')) <= 1, "{faint}");
}

#[test]
fn an_image_repeats_and_scrolls_about_the_origin_of_parallax() {
    let level = level_with(
        r#"parallaxoriginx="4" parallaxoriginy="2""#,
        r#"<imagelayer name="sky" offsety="1" parallaxx="0.25" parallaxy="0" repeatx="1"><image source="strip.png" trans="7a0000"/></imagelayer>"#,
    );
    let row = |x, y| shown(&level, "sky", vec2(x, y), 0)[9..17].to_owned();
    assert_eq!(shown(&level, "sky", Vec2::ZERO, 0), "........ xy.xy.xy ........ ........");
    assert_eq!(
        [row(4.0, 50.0), row(-4.0, 0.0), row(1_200_004.0, 0.0)],
        ["y.xy.xy.", ".xy.xy.x", "y.xy.xy."]
    );

    // As the camera creeps, the layer only ever steps forwards.
    let mut rows: Vec<_> = (0..80).map(|step| row(step as f32 / 10.0, 0.0)).collect();
    rows.dedup();
    assert_eq!(rows, ["xy.xy.xy", "y.xy.xy.", ".xy.xy.x"]);
}

#[test]
fn a_slope_collides_where_it_is_drawn_however_it_is_flipped() {
    // The picture of the slope lacks the pixel across from its right angle.
    for (corner, atlas) in [("bottom-right", ".i\njk"), ("bottom-left", "i.\njk")] {
        let tiles = TILES.replace("bottom-right", corner);
        let map = format!(
            r#"<map orientation="orthogonal" width="4" height="2" tilewidth="2" tileheight="2">{tiles}{}</map>"#,
            ground("", std::array::from_fn(|flips| 3 | (flips as u32) << 29))
        );
        let atlas = png(&atlas.lines().map(|row| row.repeat(4) + "\n").collect::<String>());
        let level =
            Level::from_bytes("m", &[("m", map.as_bytes()), ("atlas.png", &atlas)]).unwrap();
        let (grid, picture) =
            (level.tile_grid("ground").unwrap(), shown(&level, "ground", Vec2::ZERO, 0));
        for (column, row) in (0..8).map(|index| (index % 4, index / 4)) {
            let (x, y) = match grid.tile(column, row) {
                Some(Tile::Slope(Corner::BottomRight)) => (0, 0),
                Some(Tile::Slope(Corner::BottomLeft)) => (1, 0),
                Some(Tile::Slope(Corner::TopRight)) => (0, 1),
                Some(Tile::Slope(Corner::TopLeft)) => (1, 1),
                other => panic!("{other:?}"),
            };
            let index = (2 * row + y) * 9 + 2 * column + x;
            assert_eq!(picture.as_bytes()[index as usize], b'.', "{corner} at ({column}, {row})");
        }
    }
}

#[test]
fn a_tile_collides_as_its_property_its_class_or_a_closure_says() {
    let level = level(&ground("offsetx='10'", [1, 2 | FLIP_X, 4, 0, 0, 0, 0, 0]));
    let top_row =
        |grid: &evenstep::physics::TileGrid| [0, 1, 2, 3].map(|x| grid.tile(x, 0).unwrap());
    let body = level.body("ground").unwrap();
    assert_eq!(body.top_left(), vec2(10.0, 0.0));
    assert_eq!(
        top_row(body.tile_grid().unwrap()),
        [Tile::Solid, Tile::OneWay, Tile::Empty, Tile::Empty]
    );

    let frozen = level.tile_grid_with("ground", |_, tile| {
        if tile.class == "water" { Tile::Solid } else { Tile::Empty }
    });
    assert_eq!(top_row(&frozen.unwrap()), [Tile::Empty, Tile::Empty, Tile::Solid, Tile::Empty]);

    let class_at = |x| level.tile_at("ground", vec2(x, 1.0)).unwrap().map(|tile| &*tile.class);
    assert_eq!(
        [9.5, 10.0, 15.9, 16.0, f32::NAN].map(class_at),
        [None, Some(""), Some("water"), None, None]
    );
}

#[test]
fn collision_that_physics_lacks_is_an_error() {
    let error = |from, to, gid| {
        let content = TILES.replace(from, to) + &ground("", [0, gid, 0, 0, 0, 0, 0, 0]);
        level_with("", &content).tile_grid("ground").unwrap_err().to_string()
    };
    assert_eq!(
        error("", "", 2 | FLIP_Y),
        r#"layer "ground": cell (1, 0): a one-way tile must face up"#
    );
    assert!(
        error("empty", "wet", 4).starts_with(r#"tile 3 of tileset "letters": "wet" is not a kind"#)
    );
    assert!(error("bottom-right", "up", 3).contains(r#""slope-up" is not a kind"#));
}

#[test]
fn objects_are_found_by_name_class_and_link() {
    let level = level(
        r##"<objectgroup offsetx="100">
            <object id="1" name="gate" type="door" x="1" y="2" width="3" height="4"><properties>
                <property name="to" type="object" value="2"/><property name="from" type="object" value="0"/>
                <property name="glow" type="color" value="#ff102030"/>
            </properties></object>
            <object id="2" type="door" y="5"/><object id="3" gid="4" y="9"/>
        </objectgroup>"##,
    );
    let gate = level.object("gate").unwrap();
    assert_eq!(gate.rect(), Rect::new(101.0, 2.0, 3.0, 4.0));
    assert_eq!(gate.color("glow"), Ok(Color::hex(0x102030)));
    assert_eq!(gate.linked("to").unwrap().position, vec2(100.0, 5.0));
    assert_eq!(level.objects_of("door").count(), 2);
    assert_eq!(level.object("water").unwrap().cell(), Some(Cell::new(0, 3)));
    let errors = [gate.linked("from"), level.object("door"), level.object("key")];
    assert_eq!(
        errors.map(|result| result.unwrap_err().to_string()),
        [
            r#"object 1 "gate": the property "from" refers to no object"#,
            r#"objects 1 and 2 are both "door", and only one may be"#,
            r#"no object has the name or the class "key""#
        ]
    );
}

#[test]
fn a_map_from_another_editor_is_drawn_and_checked() {
    let build = |cell| {
        let mut map = Map::new(uvec2(4, 2), uvec2(2, 2));
        map.background = Some([b'-', 0, 0, 255]);
        let atlas = Atlas::new(ImageFile::new("atlas", png(ATLAS)), uvec2(8, 2), uvec2(2, 2));
        map.tilesets.push(Tileset::new("letters", Some(atlas)));
        let cells = Cells::from_fn(4, 2, |x, y| (x == y).then_some(cell)).unwrap();
        map.layers.push(Layer::new("ground", LayerKind::Tiles(cells)));
        Level::new(map)
    };
    let level = build(Cell::new(0, 3)).unwrap();
    let picture = letters(|canvas| level.draw_all(canvas, camera(Vec2::ZERO), Duration::ZERO));
    assert_eq!(picture, "mn------ op------ --mn---- --op----");
    assert_eq!(level.atlas("letters").unwrap().size(), uvec2(8, 2));
    assert!(std::ptr::eq(level.map(), level.clone().map()));
    assert!(build(Cell::new(0, 4)).is_err() && build(Cell::new(1, 0)).is_err());
}

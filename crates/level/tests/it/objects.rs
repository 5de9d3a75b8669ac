//! Objects and properties.

use evenstep_level::glam::vec2;
use evenstep_level::{MapObject, ObjectId, ObjectShape, Properties, Value};

use crate::{ROCK, TILESET, read, read_with, tmx};

fn objects(layer: &str, content: &str) -> Vec<MapObject> {
    read(&format!("{ROCK}<objectgroup {layer}>{content}</objectgroup>"))
        .objects()
        .cloned()
        .collect()
}

#[test]
fn shapes_are_in_the_coordinates_of_the_map() {
    let found = objects(
        r#"offsetx="100" draworder="index""#,
        r#"<object x="1" y="9" width="3" height="4"/>
           <object x="1" y="2"><polyline points="0,0 10,-5"/></object>
           <object x="1" y="2" rotation="90"><polygon points="0,0 10,0 0,4"/></object>
           <object><point/></object><object><ellipse/></object><object><text>Hi &amp; bye</text></object>"#,
    );
    assert_eq!(found[0].bounds(), (vec2(101.0, 9.0), vec2(104.0, 13.0)));
    assert_eq!(found[1].points(), [vec2(101.0, 2.0), vec2(111.0, -3.0)]);
    let (min, max) = found[2].bounds();
    assert_eq!((min.round(), max.round()), (vec2(97.0, 2.0), vec2(101.0, 12.0)));
    let shapes: Vec<_> = found[3..].iter().map(|object| object.shape.clone()).collect();
    assert_eq!(
        shapes,
        [ObjectShape::Point, ObjectShape::Ellipse, ObjectShape::Text("Hi & bye".into())]
    );
}

#[test]
fn objects_are_sorted_from_the_top_down_by_default() {
    let found =
        objects("", r#"<object id="1" y="9"/><object id="2" y="3"/><object id="3" y="9"/>"#);
    assert_eq!(found.iter().map(|object| object.id.0).collect::<Vec<_>>(), [2, 1, 3]);
}

#[test]
fn a_tile_object_is_placed_by_its_top_left_corner() {
    let placed = |alignment: &str, attributes: &str| {
        let tileset = TILESET.replace("name=\"rock\"", &format!("objectalignment=\"{alignment}\""));
        let map = tmx(&format!(
            r#"{ROCK}<objectgroup><object gid="1" x="50" y="60" {attributes}/></objectgroup>"#
        ));
        let map = read_with(map, &[("sets/rock.tsx", tileset.as_bytes())]).unwrap();
        map.objects().map(|object| (object.position.round(), object.size)).next().unwrap()
    };
    let size = vec2(20.0, 10.0);
    assert_eq!(placed("unspecified", ""), (vec2(50.0, 52.0), vec2(8.0, 8.0)));
    assert_eq!(placed("center", r#"width="20" height="10""#), (vec2(40.0, 55.0), size));
    assert_eq!(placed("topright", r#"width="20" height="10""#), (vec2(30.0, 60.0), size));
    assert_eq!(
        placed("bottomleft", r#"width="20" height="10" rotation="90""#),
        (vec2(60.0, 60.0), size)
    );
}

#[test]
fn an_object_inherits_from_its_template_and_then_from_its_tile() {
    let map = read(&format!(
        r#"{ROCK}<objectgroup><object gid="2"/><object template="things/prize.tx"/>
        <object template="things/prize.tx" class="crown">
            <properties><property name="worth" type="int" value="900"/></properties>
        </object></objectgroup>"#
    ));
    let found: Vec<_> = map
        .objects()
        .map(|object| (&*object.class, object.properties.get("worth").unwrap()))
        .collect();
    assert_eq!(found, [("coin", 1), ("gem", 50), ("crown", 900)]);
    let all: Vec<_> = map.objects().last().unwrap().properties.iter().collect();
    assert_eq!(all, [("shiny", &Value::Bool(true)), ("worth", &Value::Int(900))]);
    assert_eq!(map.tilesets.len(), 1);
}

#[test]
fn a_template_brings_a_tileset_that_the_map_lacks() {
    let map = read(r#"<objectgroup><object template="things/prize.tx"/></objectgroup>"#);
    let ObjectShape::Tile(cell) = map.objects().next().unwrap().shape else { panic!("{map:?}") };
    assert_eq!(map.tile(cell).class, "coin");
}

#[test]
fn properties_have_types_and_errors_name_their_owner() {
    let found = objects(
        "",
        r##"<object id="7" name="door"><properties>
            <property name="text">two
lines</property>
            <property name="count" type="int" value="-2"/>
            <property name="glow" type="color" value="#80ff0010"/>
            <property name="unset" type="color" value=""/>
            <property name="key" type="object" value="12"/>
            <property name="lock" type="class" propertytype="Lock">
                <properties><property name="pins" type="float" value="2.5"/></properties>
            </property>
        </properties></object>"##,
    );
    let door = &found[0].properties;
    let names: Vec<_> = door.iter().map(|(name, _)| name).collect();
    assert_eq!(names, ["count", "glow", "key", "lock", "text", "unset"]);
    assert_eq!(door.get("text"), Ok("two\nlines"));
    assert_eq!((door.get("count"), door.get("count")), (Ok(-2), Ok(-2.0)));
    assert_eq!((door.get("glow"), door.get("unset")), (Ok([255, 0, 16, 128]), Ok([0; 4])));
    assert_eq!(door.get("key"), Ok(ObjectId(12)));
    assert_eq!(door.get::<&Properties>("lock").unwrap().get("pins"), Ok(2.5));
    assert_eq!(door.get_or("absent", 3), Ok(3));
    assert_eq!(
        door.get_or("count", 0u32).unwrap_err().to_string(),
        r#"object 7 "door": the property "count" must be an int of 0 or more, but is Int(-2)"#
    );
}

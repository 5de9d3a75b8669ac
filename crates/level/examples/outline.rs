//! Prints what a map holds: `cargo run -p evenstep-level --example outline -- map.tmx`.

use std::process::ExitCode;

use evenstep_level::{LayerKind, Map, Properties};

fn main() -> ExitCode {
    let Some(path) = std::env::args_os().nth(1) else {
        eprintln!("usage: outline MAP.tmx");
        return ExitCode::from(2);
    };
    match Map::load(path) {
        Ok(map) => print(&map),
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}

fn print(map: &Map) {
    println!("{} cells of {} pixels{}", map.size, map.tile_size, describe(&map.properties));
    for tileset in &map.tilesets {
        println!("tileset {:?}, which describes {} tiles", tileset.name, tileset.tiles.len());
    }
    for layer in map.walk() {
        println!("layer {:?} at {}{}", layer.name, layer.offset, describe(&layer.properties));
        match &layer.kind {
            LayerKind::Tiles(cells) => println!("  {} tiles", cells.iter().count()),
            LayerKind::Image { image: Some(image), .. } => println!("  {}", image.name),
            LayerKind::Objects(objects) => {
                for object in objects {
                    let (name, class, position) = (&object.name, &object.class, object.position);
                    println!("  {class:?} {name:?} at {position}{}", describe(&object.properties));
                }
            }
            _ => {}
        }
    }
}

fn describe(properties: &Properties) -> String {
    properties.iter().map(|(name, value)| format!(", {name} = {value:?}")).collect()
}

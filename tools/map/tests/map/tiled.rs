use crate::Desk;

/// Imports three by three tiles. The tileset is a file of its own.
fn import(tiles: &str, layers: &[(&str, &str)]) -> Result<(String, Vec<String>), String> {
    let tileset = format!(
        r#"<tileset name="t" tilewidth="8" tileheight="8" tilecount="64" columns="8">{tiles}</tileset>"#
    );
    let layer = |(name, data): &(&str, &str)| {
        format!(
            r#"<layer name="{name}" width="3" height="3"><data encoding="csv">{data}</data></layer>"#
        )
    };
    let map = format!(
        "\u{feff}<?xml version=\"1.0\" encoding=\"UTF-8\"?>\r\n\
        <map version=\"1.10\" orientation=\"orthogonal\" width=\"3\" height=\"3\" tilewidth=\"8\" tileheight=\"8\">\
        <tileset firstgid=\"1\" source=\"t.tsx\"/>{}</map>",
        layers.iter().map(layer).collect::<String>()
    );
    let desk = Desk::with(&[("map.tmx", map.as_bytes()), ("t.tsx", tileset.as_bytes())]);
    let done = desk.encode("map.tmx", "runs.bin", Some("mask.bin"))?;
    assert_eq!(done.other_sources, [desk.path("t.tsx")]);
    desk.decode("runs.bin", (3, None), Some("mask.bin"), "map.txt")?;
    Ok((desk.text("map.txt").replace('\n', "/"), done.notes))
}

#[test]
fn low_tile_numbers_are_types_and_upper_layers_cover_lower() {
    let layers = [
        ("Ground", "1,1,1,3,3,3,8,8,8"),
        ("Rocks", "0,0,0,0,4,0,0,0,0"),
        ("Collision", "9,0,0,0,9,0,0,0,0"),
    ];
    assert_eq!(import("", &layers), Ok(("Www/gRg/vvv/".into(), vec![])));
}

#[test]
fn properties_give_terrain_and_blockers() {
    let tiles = r#"<tile id="20"><properties><property name="terrain" value="r"/><property name="blocked" type="bool" value="true"/></properties></tile>
        <tile id="21"><properties><property name="Terrain" type="int" value="0"/></properties></tile>"#;
    let notes = vec!["tile 40 of tileset 1 becomes terrain 1".to_owned()];
    assert_eq!(
        import(tiles, &[("a", "21,22,41,22,22,22,22,22,22")]),
        Ok(("Rwb/www/www/".into(), notes))
    );
}

#[test]
fn faults_give_their_place() {
    for (data, expected) in [
        (
            "1,2,3,4,5,6,7,8,9",
            "map.tmx: the tile at x 2, y 2 is a ninth kind",
        ),
        (
            "1,1,1,1,0,1,1,1,1",
            "map.tmx: the tile at x 1, y 1 is missing",
        ),
        ("1,1", "map.tmx: a layer's data does not fit the map"),
    ] {
        let error = import("", &[("a", data)]).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
}

/// A map of two cells by two, as the text map that it gives.
fn text_of(name: &str, content: &str) -> Result<String, String> {
    let desk = Desk::with(&[(name, content.as_bytes())]);
    desk.encode(name, "runs.bin", Some("mask.bin"))?;
    desk.decode("runs.bin", (2, None), Some("mask.bin"), "map.txt")?;
    Ok(desk.text("map.txt").replace('\n', "/"))
}

fn xml(layers: &str) -> Result<String, String> {
    let map = format!(r#"<map width="2" height="2"><tileset firstgid="1"/>{layers}</map>"#);
    text_of("map.tmx", &map)
}

#[test]
fn every_encoding_and_every_flag_gives_the_same_tiles() {
    for data in [
        r#"encoding="csv">268435457,536870914,1073741827,2147483652"#,
        r#"><tile gid="1"/><tile gid="2"/><tile gid="3"/><tile gid="4"/>"#,
        r#"encoding="base64"> AQAAAAIAAAADAAAABAAAAA== "#,
        r#"encoding="base64" compression="zlib">eJxjZGBgYAJiZiBmAWIAAGAACw=="#,
        r#"encoding="base64" compression="gzip">H4sIAAAAAAACA2NkYGBgAmJmIGYBYgDv1AWvEAAAAA=="#,
        r#"encoding="base64" compression="zstd">KLUv/SAQgQAAAQAAAAIAAAADAAAABAAAAA=="#,
    ] {
        assert_eq!(
            xml(&format!("<layer><data {data}</data></layer>")).as_deref(),
            Ok("wb/gr/"),
            "{data}"
        );
    }
    let unknown = xml(r#"<layer><data encoding="base64" compression="lz9"></data></layer>"#);
    assert!(unknown.unwrap_err().contains("Tile Layer Format"));
    assert!(
        xml(&"<group>".repeat(10_000))
            .unwrap_err()
            .contains("too deeply")
    );
}

#[test]
fn blockers_count_within_groups_and_in_json() {
    let layer = |name: &str, data: &str| {
        format!(r#"<layer name="{name}"><data encoding="csv">{data}</data></layer>"#)
    };
    let (ground, hidden) = (layer("a", "1,2,3,4"), layer("b", "5,5,5,5"));
    let (named, inner) = (layer("Collision", "1,0,0,0"), layer("c", "0,0,0,1"));
    let layers = format!(
        r#"{ground}<group visible="0">{hidden}{named}</group><group name="Blockers">{inner}</group>"#
    );
    assert_eq!(xml(&layers).as_deref(), Ok("Wb/gR/"));
    let json = r#"{"width": 2, "height": 2, "infinite": false,
        "tilesets": [{"firstgid": 1, "tiles": [{"id": 3, "properties": [{"name": "blocked", "type": "bool", "value": true}]}]}],
        "layers": [{"type": "tilelayer", "encoding": "base64", "data": "AQAAAAIAAAADAAAABAAAAA=="},
            {"type": "group", "visible": false, "layers": [{"type": "tilelayer", "name": "blocked", "data": [9, 0, 0, 0]}]}]}"#;
    assert_eq!(text_of("map.tmj", json).as_deref(), Ok("Wb/gR/"));
}

#[test]
fn what_is_no_map_is_refused_in_its_own_terms() {
    let old =
        r#"{"width": 2, "height": 2, "tilesets": [{"tileproperties": {"0": {"terrain": 3}}}]}"#;
    let objects = r#"<map width="2" height="2"><objectgroup name="a"/></map>"#;
    for (content, cause) in [
        (" \n", "it is empty"),
        ("[1, 2]", "neither Tiled's XML nor its JSON"),
        ("{\"width\": 2", "its JSON cannot be read"),
        (old, "Tiled 1.1"),
        (objects, "no visible tile layer"),
    ] {
        let error = text_of("map.tmj", content).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_map_that_a_script_or_a_person_wrote_is_read() {
    let json = r#"{"width": 2.0, "height": "1", "layers": [{"type": " TileLayer", "data": [1.0, 2]}],
        "tilesets": [{"tiles": [{"id": 1, "properties": [{"name": "Terrain ", "value": 5.0}]}]}]}"#;
    assert_eq!(text_of("map.tmj", json).as_deref(), Ok("wz/"));
}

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

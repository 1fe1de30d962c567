//! Tiled's `.tmx` and `.tsx` files, read into the same structures as its JSON.

use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};

use super::document::{Chunk, Data, Layer, Map, Object, Property, Tile, Tileset, World};

/// How deep groups of layers may nest. JSON has a limit of its own.
const MAX_DEPTH: usize = 64;

/// What is wrong, and on which line.
type Fault = (String, usize);

pub(super) trait FromXml: Sized {
    /// The name of the root element.
    const WHAT: &str;
    fn from_xml(node: Node) -> Result<Self, Fault>;
}

pub(super) fn parse<T: FromXml>(text: &str) -> Result<T, Fault> {
    // The parser recurses, so nesting is measured before it starts.
    let mut depth = 0_usize;
    for tag in text.split('<').skip(1).filter_map(|it| it.split_inclusive('>').next()) {
        let is_leaf = tag.ends_with("/>") || tag.starts_with(['?', '!']);
        depth = if tag.starts_with('/') {
            depth.saturating_sub(1)
        } else {
            depth + usize::from(!is_leaf)
        };
        if depth > MAX_DEPTH {
            return Err((format!("it nests over {MAX_DEPTH} deep"), 1));
        }
    }
    // Old versions of Tiled wrote a DOCTYPE.
    let options =
        ParsingOptions { allow_dtd: !text.contains("<!ENTITY"), ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options)
        .map_err(|error| (error.to_string(), error.pos().row as usize))?;
    match document.root_element() {
        root if root.has_tag_name(T::WHAT) => T::from_xml(root),
        root => Err(fault(root, format!("it is a `{}`", root.tag_name().name()))),
    }
}

fn fault(node: Node, cause: String) -> Fault {
    (cause, node.document().text_pos_at(node.range().start).row as usize)
}

/// An attribute, which has its default if it is not there.
fn get<T: FromStr + Default>(node: Node, name: &str) -> Result<T, Fault> {
    let parse =
        |text: &str| text.parse().map_err(|_| fault(node, format!("its `{name}` is wrong")));
    node.attribute(name).map_or(Ok(T::default()), parse)
}

fn each<T>(
    node: Node,
    name: &str,
    read: impl Fn(Node) -> Result<T, Fault>,
) -> Result<Vec<T>, Fault> {
    node.children().filter(|it| it.has_tag_name(name)).map(read).collect()
}

fn properties(node: Node) -> Result<Vec<Property>, Fault> {
    let property = |node: Node| {
        // A value of several lines is the element's text.
        let value = node.attribute("value").or(node.text()).unwrap_or_default().into();
        Ok(Property { name: get(node, "name")?, kind: get(node, "type")?, value })
    };
    Ok(each(node, "properties", |list| each(list, "property", property))?
        .into_iter()
        .flatten()
        .collect())
}

impl FromXml for World {
    const WHAT: &str = "world";

    fn from_xml(node: Node) -> Result<Self, Fault> {
        Err(fault(node, "a world is JSON".into()))
    }
}

impl FromXml for Map {
    const WHAT: &str = "map";

    fn from_xml(node: Node) -> Result<Self, Fault> {
        Ok(Self {
            orientation: get(node, "orientation")?,
            tilewidth: get(node, "tilewidth")?,
            tileheight: get(node, "tileheight")?,
            layers: layers(node)?,
            tilesets: each(node, "tileset", Tileset::from_xml)?,
            properties: properties(node)?,
        })
    }
}

impl FromXml for Tileset {
    const WHAT: &str = "tileset";

    fn from_xml(node: Node) -> Result<Self, Fault> {
        let tile = |node: Node| {
            let image = each(node, "image", |image| get(image, "source"))?.pop();
            Ok(Tile { id: get(node, "id")?, image, properties: properties(node)? })
        };
        Ok(Self {
            firstgid: get(node, "firstgid")?,
            source: node.attribute("source").map(str::to_owned),
            name: get(node, "name")?,
            objectalignment: get(node, "objectalignment")?,
            tiles: each(node, "tile", tile)?,
        })
    }
}

fn layers(parent: Node) -> Result<Vec<Layer>, Fault> {
    let is_layer = |it: &Node| matches!(it.tag_name().name(), "layer" | "objectgroup" | "group");
    parent.children().filter(is_layer).map(layer).collect()
}

fn layer(node: Node) -> Result<Layer, Fault> {
    let mut layer = Layer {
        name: get(node, "name")?,
        width: get(node, "width")?,
        height: get(node, "height")?,
        objects: each(node, "object", object)?,
        layers: layers(node)?,
        ..Layer::default()
    };
    let Some(whole) = node.children().find(|it| it.has_tag_name("data")) else { return Ok(layer) };
    (layer.encoding, layer.compression) = (get(whole, "encoding")?, get(whole, "compression")?);
    let data = |node: Node| match layer.encoding.is_empty() {
        true => each(node, "tile", |tile| get(tile, "gid")).map(Data::Numbers),
        false => Ok(Data::Text(node.text().unwrap_or_default().to_owned())),
    };
    let is_infinite = get::<u8>(node.document().root_element(), "infinite")? == 1;
    let chunks = each(whole, "chunk", |node| {
        let (width, height) = (get(node, "width")?, get(node, "height")?);
        Ok(Chunk { x: get(node, "x")?, y: get(node, "y")?, width, height, data: data(node)? })
    })?;
    let data = (!is_infinite).then(|| data(whole)).transpose()?;
    Ok(Layer { data, chunks, ..layer })
}

fn object(node: Node) -> Result<Object, Fault> {
    Ok(Object {
        id: get(node, "id")?,
        gid: node.has_attribute("gid").then(|| get(node, "gid")).transpose()?,
        template: node.attribute("template").map(str::to_owned),
        x: get(node, "x")?,
        y: get(node, "y")?,
        width: get(node, "width")?,
        height: get(node, "height")?,
        rotation: get(node, "rotation")?,
        properties: properties(node)?,
    })
}
